"""Searches that need no pass along the sequence."""

import numpy as np

from .sequences import Sequences


def exactly_one(emissions: np.ndarray, sequences: Sequences, transitions: np.ndarray) -> np.ndarray:
    """[n] The score of the path whose only label 1 is at each position.

    Label 0 comes before it. After it comes label 2, or 0 again if there are only two labels.
    Scores are relative within a sequence. Their argmax is Viterbi's answer under a counter that must end on 1.
    """
    tail = 2 if len(transitions) > 2 else 0
    leading = emissions[:, 0].astype(np.float64) + transitions[0, 0]
    trailing = emissions[:, tail].astype(np.float64) + transitions[tail, tail]
    entering = (transitions[0, 1] - transitions[0, 0]) * (sequences.before > 0)
    leaving = (transitions[1, tail] - transitions[tail, tail]) * (sequences.after > 0)
    return (
        sequences.count_before(leading)
        + entering
        + emissions[:, 1]
        + leaving
        + sequences.count_after(trailing)
    )


def top_labels(scores: np.ndarray, keep: int) -> tuple[np.ndarray, np.ndarray]:
    """[n, L] -> the best labels of each row and their scores, both [keep, n]. `scores` is overwritten."""
    size, n_labels = scores.shape
    row_start = np.arange(size) * n_labels
    labels, best_scores = np.empty((keep, size), np.intp), np.empty((keep, size), np.float32)
    for rank in range(keep):
        best = scores.argmax(axis=1, out=labels[rank]) + row_start
        best_scores[rank] = scores.take(best)
        scores.put(best, -np.inf)
    return labels, best_scores


def local_labels(
    labels: np.ndarray, scores: np.ndarray, sequences: Sequences, transitions: np.ndarray
) -> np.ndarray:
    """[n] Approximate Viterbi for many labels: the best path through each position and its two neighbours.

    labels, scores: [keep, n] the only labels that take part, as `top_labels` gives them.
    """
    edges = transitions.take(
        labels[:, None, :-1] * len(transitions) + labels[None, :, 1:]
    )  # [from, to, n - 1]
    edges *= sequences.after[:-1] > 0
    totals = scores.copy()
    totals[:, 1:] += np.maximum.reduce(edges + scores[:, None, :-1], axis=0)
    totals[:, :-1] += np.maximum.reduce(edges + scores[None, :, 1:], axis=1)
    chosen, best = labels[0], totals[0]
    for rivals, rival_totals in zip(labels[1:], totals[1:]):
        chosen, best = np.where(rival_totals > best, rivals, chosen), np.maximum(rival_totals, best)
    return chosen
