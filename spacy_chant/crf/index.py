"""Find many 32-bit ids in a sorted array, faster than a binary search can."""

import numpy as np

LAST_ID = 2**32 - 1


class Index:
    """Ids are spread evenly, so their top bits nearly always lead straight to their place."""

    def __init__(self, ids: np.ndarray) -> None:
        """ids: [F] sorted and distinct."""
        self._ids = np.concatenate([[0], ids, [LAST_ID]]).astype(np.uint32)
        self.ids = self._ids[1:-1]
        if (self._ids[1:] < self._ids[:-1]).any():
            raise ValueError("The ids are not sorted.")
        self._shift = 29 - len(ids).bit_length()
        slots = (self._ids >> self._shift).astype(np.intp)
        first_rows = np.arange(len(self._ids), dtype=np.min_scalar_type(len(self._ids)))
        self._first_row = first_rows.repeat(np.diff(slots, prepend=-1))

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """Each id's place counted from 1, or 0 if it is unknown."""
        flat = ids.ravel()
        rows = self._first_row.take(flat >> self._shift).astype(np.intp)
        found = self._ids.take(rows)
        is_known = found == flat
        crowded = (found < flat).nonzero()[0]
        wanted = flat.take(crowded)
        if len(crowded) < 100:
            further = self._ids.searchsorted(wanted)
        else:  # nearly all of them share their slot with only one other id
            further = rows.take(crowded) + 1
            deeper = (self._ids.take(further) < wanted).nonzero()[0]
            further[deeper] = self._ids.searchsorted(wanted.take(deeper))
        rows *= is_known
        rows[crowded] = further * (self._ids.take(further) == wanted)
        return rows.reshape(ids.shape)
