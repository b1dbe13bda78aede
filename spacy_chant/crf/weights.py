"""A table from feature ids to a weight for each label."""

from typing import Any

import numpy as np

# On this grid float32 sums are exact, so a score can't depend on the batch or on the order of adding.
GRID = 2.0**-12
LAST_ID = 2**32 - 1
CHUNK = 2**17  # floats gathered at a time, to stay in the CPU's cache


def on_grid(weights: np.ndarray) -> np.ndarray:
    return (np.round(weights / GRID) * GRID).astype(np.float32)


class Weights:
    """ids: [F] sorted and distinct. values: [F, L]. An unknown feature weighs nothing."""

    def __init__(self, ids: np.ndarray, values: np.ndarray) -> None:
        # A first row of zeros stands for unknown features, and a last one ends every search.
        self._ids = np.concatenate([[0], ids, [LAST_ID]]).astype(np.uint32)
        self._values = np.zeros((len(ids) + 2, values.shape[1]), np.float32)
        self._values[1:-1] = values
        self.ids, self.values = self._ids[1:-1], self._values[1:-1]
        # Ids are spread evenly, so their top bits nearly always lead straight to their row.
        bits = len(ids).bit_length() + 3
        self._shift = 32 - bits
        first_slots = (self._ids >> self._shift).astype(np.intp)
        self._first_row = np.arange(len(self._ids), dtype=np.int32).repeat(np.diff(first_slots, prepend=-1))

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """The row of each feature in the padded table, 0 for an unknown one."""
        flat = ids.ravel()
        rows = self._first_row.take(flat >> self._shift, mode="wrap").astype(np.intp)
        found = self._ids.take(rows, mode="wrap")
        crowded = (found < flat).nonzero()[0]
        rows[crowded] = further = self._ids.searchsorted(flat[crowded])
        found[crowded] = self._ids[further]
        rows *= found == flat
        return rows.reshape(ids.shape)

    def score(self, ids: np.ndarray) -> np.ndarray:
        """[T, n] -> [n, L] The sum of each position's weights."""
        n_templates, size = ids.shape
        scores = np.empty((size, self._values.shape[1]), np.float32)
        step = max(64, CHUNK // (n_templates * max(8, scores.shape[1])) * 4)
        for start in range(0, size, step):
            gathered = self._values.take(self.rows(ids[:, start : start + step]), axis=0, mode="wrap")
            np.add.reduce(gathered, axis=0, out=scores[start : start + step])
        return scores

    def plus(self, ids: np.ndarray, values: np.ndarray) -> "Weights":
        """A table with `values` added, and without the features that then weigh nothing."""
        union = np.union1d(self.ids, ids)
        total = np.zeros((len(union), values.shape[1]), np.float32)
        total[union.searchsorted(self.ids)] = self.values
        total[union.searchsorted(ids)] += on_grid(values)
        used = total.any(axis=1)
        return Weights(union[used], total[used])

    @classmethod
    def empty(cls, n_labels: int) -> "Weights":
        return cls(np.zeros(0, np.uint32), np.zeros((0, n_labels)))

    def to_dict(self) -> dict[str, Any]:
        cells = np.flatnonzero(self.values)
        return {
            "ids": self.ids,
            "n_labels": self.values.shape[1],
            "cells": cells.astype(np.uint32),
            "values": self.values.take(cells),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Weights":
        weights = cls(data["ids"], np.broadcast_to(np.float32(0), (len(data["ids"]), data["n_labels"])))
        weights.values.put(data["cells"], data["values"])
        return weights
