"""The items of a batch, in order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Stream(NamedTuple):
    """Each item's row in the cache, and its characters in the batch."""

    row: np.ndarray
    start: np.ndarray
    end: np.ndarray

    def only(self, kept: np.ndarray) -> "Stream":
        return Stream(*(values[kept] for values in self))

    def replaced(self, changes: Sequence[tuple[int, int, int]]) -> "Stream":
        """changes: the first and the last item of each stretch, and the row of the one item that it becomes."""
        if not changes:
            return self
        row, end, kept = self.row.copy(), self.end.copy(), np.ones(len(self.row), bool)
        for first, last, new in changes:
            row[first], end[first], kept[first + 1 : last + 1] = new, end[last], False
        return Stream(row, self.start, end).only(kept)
