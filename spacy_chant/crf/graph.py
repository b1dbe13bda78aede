"""Weighted automata that say which label sequences are allowed, and what their transitions score."""

from typing import NamedTuple

import numpy as np


class Graph(NamedTuple):
    """S states with D arcs each. An arc emits a label. A weight of -inf forbids an arc or an ending."""

    label: np.ndarray  # [S, D]
    target: np.ndarray  # [S, D]
    weight: np.ndarray  # [S, D]
    final: np.ndarray  # [S] the score for ending in each state
    starts: np.ndarray  # [I] the states that a path may start in


def chain(transitions: np.ndarray, first: np.ndarray | None = None) -> Graph:
    """The graph of a linear-chain CRF: a state for each previous label, and one to start in.

    transitions: [L, L] from, to. first: [L] the score for each label to open a sequence.
    """
    n_labels = len(transitions)
    scores = np.vstack([transitions, np.zeros(n_labels) if first is None else first]).astype(np.float32)
    # Forbidden arcs are dropped where possible, so a sparse chain is searched faster.
    forbidden = np.isneginf(scores)
    label = forbidden.argsort(axis=1, kind="stable")[:, : (~forbidden).sum(axis=1).max()].copy()
    weight = np.take_along_axis(scores, label, axis=1)
    return Graph(label, label, weight, np.zeros(n_labels + 1, np.float32), np.array([n_labels]))


def counted(graph: Graph, counts: np.ndarray, final: np.ndarray) -> Graph:
    """Run a counter beside the graph. State s with the counter at c becomes state c * S + s.

    counts: [L] what each label adds to the counter, which wraps at M.
    final: [M] the score for ending on each value of the counter.
    """
    modulus = len(final)
    n_states, n_arcs = graph.label.shape
    counter = (np.arange(modulus)[:, None, None] + counts[graph.label]) % modulus  # [M, S, D]
    return Graph(
        label=np.tile(graph.label, (modulus, 1)),
        target=(counter * n_states + graph.target).reshape(-1, n_arcs),
        weight=np.tile(graph.weight, (modulus, 1)),
        final=(final[:, None] + graph.final).ravel().astype(np.float32),
        starts=graph.starts,
    )
