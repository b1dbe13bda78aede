"""A table of integers that grows by rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np


class GrowingTable:
    """Rows are only ever added, so a thread can read while another writes."""

    def __init__(self, names: Sequence[str], dtype: type = np.int64) -> None:
        self.names = names
        self.size = 0
        self._cells: np.ndarray = np.zeros((len(names), 256), dtype)

    def extend(self, columns: Any) -> None:
        """columns: [len(names), n]."""
        end = self.size + len(columns[0])
        if end > self._cells.shape[1]:
            cells = np.zeros((len(self.names), 2 * end), self._cells.dtype)
            cells[:, : self.size] = self._cells[:, : self.size]
            self._cells = cells
        self._cells[:, self.size : end] = columns
        self.size = end

    def column(self, name: str) -> np.ndarray:
        return self._cells[self.names.index(name)]

    def take(self, rows: np.ndarray, names: Sequence[str] = ()) -> dict[str, np.ndarray]:
        """Some rows of the named columns, or of all."""
        if names:
            return {name: self.column(name).take(rows) for name in names}
        return dict(zip(self.names, self._cells.take(rows, axis=1)))


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The integers of many ranges, end to end."""
    shifts = (starts - np.add.accumulate(lengths) + lengths).repeat(lengths)
    return shifts + np.arange(len(shifts))
