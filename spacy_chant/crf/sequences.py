"""Many sequences laid end to end in one array.

Short texts are dominated by the cost of each NumPy call, so this uses ufuncs and `take`, which cost least.
"""

import numpy as np

from ..lazy import lazy


def running_sum(values: np.ndarray) -> np.ndarray:
    return np.add.accumulate(values.astype(np.intp) if values.dtype.kind == "b" else values)


class Sequences:
    """How n positions divide into B non-empty sequences."""

    def __init__(self, lengths: np.ndarray | list[int], ends: np.ndarray | None = None) -> None:
        self.lengths = np.asarray(lengths, np.intp)  # [B]
        self.ends = (
            np.add.accumulate(self.lengths) if ends is None else ends
        )  # [B] one past the last position
        self.starts = self.ends - self.lengths  # [B]
        self.count = len(self.lengths)
        self.size = int(self.ends[-1]) if self.count else 0

    @classmethod
    def from_ids(cls, ids: np.ndarray) -> "Sequences":
        """One sequence for each run of equal values."""
        is_last = np.empty(len(ids), bool)
        is_last[:-1], is_last[-1:] = ids[1:] != ids[:-1], True
        return cls.from_lasts(is_last)

    @classmethod
    def from_lasts(cls, is_last: np.ndarray) -> "Sequences":
        """Sequences that end where the flag is set. The final flag must be set."""
        lasts = is_last.nonzero()[0]
        ends = lasts + 1
        lengths = ends.copy()
        lengths[1:] = lasts[1:] - lasts[:-1]
        sequences = cls(lengths, ends)
        sequences.lasts = lasts
        return sequences

    @lazy
    def lasts(self) -> np.ndarray:
        """[B] Each sequence's last position."""
        return self.ends - 1

    @lazy
    def positions(self) -> np.ndarray:
        """[n] 0 to n - 1."""
        return np.arange(self.size)

    @lazy
    def owner(self) -> np.ndarray:
        """[n] The sequence that each position is in."""
        return np.arange(self.count).repeat(self.lengths)

    @lazy
    def _first(self) -> np.ndarray:
        return self.starts.take(self.owner)

    @lazy
    def _last(self) -> np.ndarray:
        return self.lasts.take(self.owner)

    @lazy
    def before(self) -> np.ndarray:
        """[n] How many positions of its sequence come before each position."""
        return self.positions - self._first

    @lazy
    def after(self) -> np.ndarray:
        """[n] How many come after it."""
        return self._last - self.positions

    def select(self, chosen: np.ndarray) -> tuple[np.ndarray, "Sequences"]:
        """The positions of some sequences, and how they divide. A sequence can be chosen more than once."""
        selected = Sequences(self.lengths[chosen])
        return selected.spread(self.starts[chosen]) + selected.before, selected

    def spread(self, values: np.ndarray) -> np.ndarray:
        """[B, ...] -> [n, ...] Give each position its sequence's value."""
        return values.take(self.owner, 0)

    def sum(self, values: np.ndarray) -> np.ndarray:
        """[n, ...] -> [B, ...] Add up each sequence's values."""
        return np.add.reduceat(values.astype(np.intp) if values.dtype.kind == "b" else values, self.starts)

    def count_before(self, values: np.ndarray) -> np.ndarray:
        """[n] The sum of the values that come before each position in its sequence."""
        running = running_sum(values) - values
        return running - running.take(self._first)

    def count_after(self, values: np.ndarray) -> np.ndarray:
        """[n] The sum of the values that come after each position in its sequence."""
        running = running_sum(values)
        return running.take(self._last) - running

    def since(self, flags: np.ndarray) -> np.ndarray:
        """[n] How far back the last flag before each position is, or 0 if its sequence has none there."""
        distance = np.arange(1, self.size + 1)
        distance[1:] -= np.maximum.accumulate(distance * flags)[:-1]
        return distance * (distance <= self.before)

    def until(self, flags: np.ndarray) -> np.ndarray:
        """[n] How far on the next flag after each position is, or 0 if its sequence has none there."""
        distance = np.arange(1, self.size + 1)
        distance[1:] -= np.maximum.accumulate(distance * flags[::-1])[:-1]
        return distance[::-1] * (distance[::-1] <= self.after)

    def argmax(self, values: np.ndarray) -> np.ndarray:
        """[B] The position of each sequence's highest value, the last of equals."""
        is_best = values == self.spread(np.maximum.reduceat(values, self.starts))
        return np.maximum.reduceat(is_best * self.positions, self.starts)

    @lazy
    def packing(self) -> "Packing":
        return Packing(self)


class Packing:
    """Positions reordered by time step, longest sequence first, so that one slice holds a step of all."""

    def __init__(self, sequences: Sequences) -> None:
        self.rank = (
            (-sequences.lengths).argsort(kind="stable").argsort()
        )  # [B] each sequence's place in a step
        widths = np.bincount(sequences.before)  # [T] how many sequences reach each step
        offsets = running_sum(widths) - widths
        self.steps: list[tuple[int, int]] = list(zip(offsets.tolist(), widths.tolist()))
        self.packed = offsets.take(sequences.before) + sequences.spread(
            self.rank
        )  # [n] position -> packed place
        self.source = np.empty_like(self.packed)  # [n] packed place -> position
        self.source[self.packed] = sequences.positions

    def pack(self, scores: np.ndarray) -> np.ndarray:
        """[n, L] -> [L, n] in packed order."""
        return scores.take(self.source, 0).T.copy()
