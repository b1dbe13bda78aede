"""Learn a change to existing weights by gradient descent. CRFsuite can only start from nothing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .marginals import marginals
from .model import CRF
from .sequences import Sequences
from .weights import Weights

DESCENT = {"rate": 0.1, "decay": 0.1, "batch_size": 16, "epochs": 12}


class Adagrad:
    """An array that moves against gradients, more slowly where it has had many."""

    def __init__(self, shape: tuple[int, ...], rate: float, decay: float = 0.0) -> None:
        self.values, self._squares = np.zeros(shape, np.float32), np.ones(shape, np.float32)
        self.rate, self.decay = rate, decay

    def step(self, gradient: np.ndarray, at: np.ndarray | slice = slice(None)) -> None:
        gradient = gradient + self.decay * self.values[at]
        self._squares[at] += gradient**2
        self.values[at] -= self.rate * gradient / np.sqrt(self._squares[at])


class Change:
    """What to add to the weights of some features.

    ids: [T, n]. basis: [J, L] the directions that a feature's weights can move in. Labels that share a
    direction learn from each other's examples.
    """

    def __init__(self, ids: np.ndarray, basis: np.ndarray, rate: float, decay: float) -> None:
        self._ids, rows = np.unique(ids, return_inverse=True)
        self._rows, self._basis = rows.reshape(ids.shape), basis.astype(np.float32)
        self._moves = Adagrad((len(self._ids), len(basis)), rate, decay)

    def score(self, at: np.ndarray) -> np.ndarray:
        """[len(at), L]"""
        return self._moves.values[self._rows[:, at]].sum(axis=0) @ self._basis

    def step(self, at: np.ndarray, gradient: np.ndarray) -> None:
        """gradient: [len(at), L] of the loss, by the scores."""
        rows = self._rows[:, at].ravel()
        order = rows.argsort(kind="stable")
        groups = Sequences.from_ids(rows[order])
        moves = (gradient.astype(np.float32) @ self._basis.T)[order % len(at)]
        self._moves.step(groups.sum(moves), rows[order][groups.starts])

    def applied_to(self, weights: Weights, least: float = 0.0) -> Weights:
        """least: features that moved less than this are left as they were."""
        values = self._moves.values @ self._basis
        moved = abs(values).max(axis=1) > least
        return weights.plus(self._ids[moved], values[moved])


def minibatches(count: int, size: int, epochs: int) -> Iterator[np.ndarray]:
    shuffler = np.random.RandomState(0)
    for _ in range(epochs):
        yield from np.array_split(shuffler.permutation(count), -(-count // size))


def adapt(
    crf: CRF,
    ids: np.ndarray,
    gold: np.ndarray,
    sequences: Sequences,
    shared: np.ndarray | None = None,
    offsets: np.ndarray | float = 0.0,
    *,
    rate: float,
    decay: float,
    batch_size: int,
    epochs: int,
) -> CRF:
    """Move a CRF's weights towards new examples. Features that these lack keep their weights.

    shared: [L] flags for labels that should also move together. offsets: [n, L] what prediction adds to the scores.
    """
    if not sequences.count:
        return crf
    identity = np.eye(len(crf.labels))
    change = Change(ids, identity if shared is None else np.vstack([identity, shared]), rate, decay)
    base = crf.weights.score(ids) + offsets
    for chosen in minibatches(sequences.count, batch_size, epochs):
        at, batch = sequences.select(chosen)
        change.step(
            at, marginals(base[at] + change.score(at), batch, crf.transitions)[0] - identity[gold[at]]
        )
    return replace(crf, weights=change.applied_to(crf.weights))
