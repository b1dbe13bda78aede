"""A table from feature ids to a weight for each label."""

from typing import Any

import numpy as np

from .index import Index

# Weights are whole numbers of this step. Their sums are exact, so no score depends on the batch.
GRID = np.float32(2.0**-8)
CHUNK = 2**20  # bytes gathered at a time, to stay in the CPU's cache


def on_grid(weights: np.ndarray) -> np.ndarray:
    return (np.round(weights / GRID) * GRID).astype(np.float32)


class Weights:
    """ids: [F] sorted and distinct. steps: [F, L] weights in steps of GRID. An unknown feature weighs nothing."""

    def __init__(self, ids: np.ndarray, n_labels: int) -> None:
        self._index = Index(ids)
        self.ids, self.n_labels = self._index.ids, n_labels
        # NumPy gathers short rows fastest when their width is a power of two. Row 0 is for unknown features.
        width = 1 << (n_labels - 1).bit_length() if n_labels <= 16 else n_labels
        self._table = np.zeros((len(ids) + 2, width), np.int16)

    @property
    def steps(self) -> np.ndarray:
        return self._table[1:-1, : self.n_labels]

    @property
    def values(self) -> np.ndarray:
        return self.steps * GRID

    def score(self, ids: np.ndarray) -> np.ndarray:
        """[T, n] -> [n, L] The sum of each position's weights."""
        n_templates, size = ids.shape
        width = self._table.shape[1]
        sums = np.empty((size, width), np.int16)
        step = max(64, CHUNK // (n_templates * max(16, 2 * width)))
        for start in range(0, size, step):
            gathered = self._table.take(self._index.rows(ids[:, start : start + step]), axis=0)
            np.add.reduce(gathered, axis=0, dtype=np.int16, out=sums[start : start + step])
        return sums[:, : self.n_labels] * GRID

    def plus(self, ids: np.ndarray, values: np.ndarray) -> "Weights":
        """A table with `values`, [len(ids), L], added, and without the features that then weigh nothing."""
        union = np.union1d(self.ids, ids)
        total = np.zeros((len(union), self.n_labels), np.int16)
        total[union.searchsorted(self.ids)] = self.steps
        total[union.searchsorted(ids)] += np.round(values / GRID).astype(np.int16)
        used = total.any(axis=1)
        weights = Weights(union[used], self.n_labels)
        weights.steps[:] = total[used]
        return weights

    @classmethod
    def empty(cls, n_labels: int) -> "Weights":
        return cls(np.zeros(0, np.uint32), n_labels)

    def to_dict(self) -> dict[str, Any]:
        """Only the weights that aren't zero, with a bit for each cell to say which those are."""
        used = self.steps != 0
        return {
            "ids": self.ids,
            "n_labels": self.n_labels,
            "used": np.packbits(used),
            "steps": self.steps[used],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Weights":
        shape = len(data["ids"]), data["n_labels"]
        used = np.unpackbits(data["used"])[: shape[0] * shape[1]].reshape(shape).view(bool)
        weights = cls(data["ids"], data["n_labels"])
        weights.steps[used] = data["steps"]
        return weights
