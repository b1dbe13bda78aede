"""Two searches that need no pass along the sequence."""

import numpy as np

from .sequences import Sequences


def exactly_one(emissions: np.ndarray, sequences: Sequences, transitions: np.ndarray) -> np.ndarray:
    """[n] For a two-label CRF, the score of the path whose only label 1 is at each position.

    Scores are relative within a sequence. Their argmax is Viterbi's answer under a counter that must end on 1.
    """
    stay = transitions[0, 0]
    entering = (transitions[0, 1] - stay) * (sequences.before > 0)
    leaving = (transitions[1, 0] - stay) * (sequences.after > 0)
    return emissions[:, 1] - emissions[:, 0] + entering + leaving


def local_labels(
    emissions: np.ndarray, sequences: Sequences, transitions: np.ndarray, keep: int = 2
) -> np.ndarray:
    """[n] Approximate Viterbi for many labels: the best path through each position and its two neighbours.

    Only each position's `keep` best labels take part. `emissions` is overwritten.
    """
    size, n_labels = emissions.shape
    row_start = np.arange(size) * n_labels
    labels, scores = np.empty((keep, size), np.intp), np.empty((keep, size), np.float32)
    for rank in range(keep):
        best = emissions.argmax(axis=1, out=labels[rank]) + row_start
        scores[rank] = emissions.take(best)
        emissions.put(best, -np.inf)

    edges = transitions.take(labels[:, None, :-1] * n_labels + labels[None, :, 1:])  # [from, to, n - 1]
    edges *= sequences.after[:-1] > 0
    from_left = np.maximum.reduce(edges + scores[:, None, :-1], axis=0)
    from_right = np.maximum.reduce(edges + scores[None, :, 1:], axis=1)
    scores[:, 1:] += from_left
    scores[:, :-1] += from_right
    return labels[scores.argmax(axis=0), np.arange(size)]
