"""Many sequences laid end to end in one array."""

from functools import cached_property

import numpy as np


class Sequences:
    """How n positions divide into B non-empty sequences."""

    def __init__(self, lengths: np.ndarray | list[int]) -> None:
        self.lengths = np.asarray(lengths, dtype=np.intp)  # [B]
        self.ends = self.lengths.cumsum()  # [B] one past the last position
        self.starts = self.ends - self.lengths  # [B]
        self.count = len(self.lengths)
        self.size = int(self.ends[-1]) if self.count else 0

    @classmethod
    def from_ids(cls, ids: np.ndarray) -> "Sequences":
        """One sequence for each run of equal values."""
        is_last = np.ones(len(ids), dtype=bool)
        np.not_equal(ids[1:], ids[:-1], out=is_last[:-1])
        return cls.from_lasts(is_last)

    @classmethod
    def from_lasts(cls, is_last: np.ndarray) -> "Sequences":
        """Sequences that end where the flag is set. The final flag must be set."""
        lengths = is_last.nonzero()[0] + 1
        lengths[1:] -= lengths[:-1].copy()
        return cls(lengths)

    @cached_property
    def owner(self) -> np.ndarray:
        """[n] The sequence that each position is in."""
        return np.arange(self.count).repeat(self.lengths)

    @cached_property
    def before(self) -> np.ndarray:
        """[n] How many positions of its sequence come before each position."""
        return np.arange(self.size) - self.spread(self.starts)

    @cached_property
    def after(self) -> np.ndarray:
        """[n] How many come after it."""
        return self.spread(self.lengths - 1) - self.before

    def select(self, chosen: np.ndarray) -> tuple[np.ndarray, "Sequences"]:
        """The positions of some sequences, and how they divide. A sequence can be chosen more than once."""
        selected = Sequences(self.lengths[chosen])
        return selected.spread(self.starts[chosen]) + selected.before, selected

    def spread(self, values: np.ndarray) -> np.ndarray:
        """[B, ...] -> [n, ...] Give each position its sequence's value."""
        return values.repeat(self.lengths, axis=0)

    def sum(self, values: np.ndarray) -> np.ndarray:
        """[n, ...] -> [B, ...] Add up each sequence's values."""
        return np.add.reduceat(values, self.starts, dtype=np.intp if values.dtype == bool else None)

    def count_before(self, values: np.ndarray) -> np.ndarray:
        """[n] The sum of the values that come before each position in its sequence."""
        running = values.cumsum(axis=0) - values
        return running - self.spread(running[self.starts])

    def count_after(self, values: np.ndarray) -> np.ndarray:
        """[n] The sum of the values that come after each position in its sequence."""
        running = values.cumsum()
        return self.spread(running[self.ends - 1]) - running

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
        return np.maximum.reduceat(is_best * np.arange(self.size), self.starts)

    @cached_property
    def packing(self) -> "Packing":
        return Packing(self)


class Packing:
    """Positions reordered by time step, longest sequence first, so that one slice holds a step of all."""

    def __init__(self, sequences: Sequences) -> None:
        order = (-sequences.lengths).argsort(kind="stable")
        self.rank = order.argsort()  # [B] each sequence's place in a step
        widths = np.bincount(sequences.before)  # [T] how many sequences reach each step
        offsets = widths.cumsum() - widths
        self.steps: list[tuple[int, int]] = list(zip(offsets.tolist(), widths.tolist()))
        self.packed = offsets[sequences.before] + sequences.spread(self.rank)  # [n] position -> packed place
        self.source = np.empty_like(self.packed)  # [n] packed place -> position
        self.source[self.packed] = np.arange(sequences.size)

    def pack(self, scores: np.ndarray) -> np.ndarray:
        """[n, L] -> [L, n] in packed order."""
        return np.ascontiguousarray(scores.take(self.source, axis=0).T)
