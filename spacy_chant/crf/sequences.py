"""Many sequences laid end to end in one array.

Short texts are dominated by the cost of each NumPy call, so this uses ufuncs and `take`, which cost least.
"""

from functools import lru_cache

import numpy as np

from ..lazy import lazy

FEW = 64


def running_sum(values: np.ndarray) -> np.ndarray:
    return np.add.accumulate(values.astype(np.intp) if values.dtype.kind == "b" else values)


class Sequences:
    """How n positions divide into B non-empty sequences."""

    def __init__(self, lengths: np.ndarray | list[int]) -> None:
        self.lengths = np.asarray(lengths, np.intp)  # [B]
        self.ends = np.add.accumulate(self.lengths)  # [B] one past the last position
        self.starts = self.ends - self.lengths  # [B]
        self.count = len(self.lengths)
        self.size = int(self.ends[-1]) if self.count else 0
        self._within: dict[int, np.ndarray] = {}

    @classmethod
    def of(cls, lengths: np.ndarray) -> "Sequences":
        """As the constructor, but short texts share the result. Never change its arrays."""
        few = tuple(lengths[: FEW + 1].tolist())
        return _shared(few) if sum(few) <= FEW else cls(lengths)

    @classmethod
    def from_ids(cls, ids: np.ndarray) -> "Sequences":
        """One sequence for each run of equal values."""
        is_last = np.empty(len(ids), bool)
        is_last[:-1], is_last[-1:] = ids[1:] != ids[:-1], True
        return cls.from_lasts(is_last)

    @classmethod
    def from_lasts(cls, is_last: np.ndarray) -> "Sequences":
        """Sequences that end where the flag is set. The final flag must be set."""
        if len(is_last) <= FEW:
            return _shared_by_lasts(is_last.tobytes())
        return cls(np.diff(is_last.nonzero()[0], prepend=-1))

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

    def within_reach(self, reach: int) -> np.ndarray:
        """[2 * reach + 1, n] Whether the position so far before or after each is in its sequence."""
        if reach not in self._within:
            shifts = np.arange(-reach, reach + 1)[:, None]
            self._within[reach] = (shifts >= -self.before) & (shifts <= self.after)
        return self._within[reach]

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

    def any(self, flags: np.ndarray) -> np.ndarray:
        """[n] Whether any position of each position's sequence is flagged."""
        return self.spread(np.logical_or.reduceat(flags, self.starts))

    def max(self, values: np.ndarray) -> np.ndarray:
        """[n] -> [B] Each sequence's highest value."""
        return np.maximum.reduceat(values, self.starts)

    def span(self, first: int, end: int | None = None) -> slice:
        """The positions of one sequence, or of those from `first` up to `end`."""
        return slice(self.starts[first], self.ends[first if end is None else end - 1])

    def count_before(self, values: np.ndarray) -> np.ndarray:
        """[n] The sum of the values that come before each position in its sequence."""
        running = running_sum(values) - values
        return running - running.take(self._first, 0)

    def count_after(self, values: np.ndarray) -> np.ndarray:
        """[n] The sum of the values that come after each position in its sequence."""
        running = running_sum(values)
        return running.take(self._last, 0) - running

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
        is_best = values == self.spread(self.max(values))
        return self.max(is_best * self.positions)

    @lazy
    def packing(self) -> "Packing":
        return Packing(self)


# A short text divides in the same way many times over: its one sentence is its one phrase, line and stanza.
@lru_cache(maxsize=1024)
def _shared(lengths: tuple[int, ...]) -> Sequences:
    return Sequences(list(lengths))


@lru_cache(maxsize=1024)
def _shared_by_lasts(is_last: bytes) -> Sequences:
    return _shared(tuple(len(others) + 1 for others in is_last.split(b"\1")[:-1]))


class Packing:
    """Positions reordered by time step, longest sequence first, so that one slice holds a step of all."""

    def __init__(self, sequences: Sequences) -> None:
        longest_first = (-sequences.lengths).argsort(kind="stable")
        self.rank = longest_first.argsort()  # [B] each sequence's place in a step
        widths = np.bincount(sequences.before)  # [T] how many sequences reach each step
        offsets = running_sum(widths) - widths
        self.steps: list[tuple[int, int]] = list(zip(offsets.tolist(), widths.tolist()))
        # [n] position -> packed place
        self.packed = offsets.take(sequences.before) + sequences.spread(self.rank)
        self.source = np.empty_like(self.packed)  # [n] packed place -> position
        self.source[self.packed] = sequences.positions

    def pack(self, scores: np.ndarray) -> np.ndarray:
        """[n, L] -> [L, n] in packed order."""
        return scores.take(self.source, 0).T.copy()
