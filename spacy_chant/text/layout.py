"""How a batch is laid out: what is shown but not spoken, and where its stanzas, titles and cells are.

`asides` and `stanzas` fill it in. Their patterns read a string with one letter for each item: its kind, from `signs`.
"""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from ..lexicon import fold
from .cells import Tabs
from .items import Items
from .signs import CELL, COMMA, DOC_END, END, NEWLINE, ROW, WORD_KINDS
from .stream import Stream
from .word_sets import SET

_IS_WORD = np.isin(np.arange(128), list(WORD_KINDS.encode()))


class Told(NamedTuple):
    """What is known of a text beyond its characters, as positions in the batch."""

    text_ends: Sequence[int] = ()  # lines that start a new text inside a Doc
    titles: Sequence[int] = ()  # lines that a file set as headings
    speech: Sequence[int] = ()  # words that have a mark, and so are spoken whatever they look like


class Aside(NamedTuple):
    """A run of items that is not spoken: a "speaker", "number", "rest" or other "cue"."""

    role: str
    first: int
    end: int


class Layout:
    """Arrays have one value for each item. Item 0 of `kinds` is an added Doc end, so patterns count from 1."""

    def __init__(self, stream: Stream, items: Items, told: Told, tabs: Tabs) -> None:
        self._stream, self._items = stream, items
        kinds, self.signs = items.table.take(stream.row, ("kind", "signs")).values()
        if told.text_ends:
            breaks = stream.end.searchsorted(told.text_ends, "right") - 1
            breaks = breaks[(breaks >= 0) & (self.signs[breaks] & NEWLINE > 0)]
            kinds[breaks], self.signs[breaks] = ord(DOC_END), END
        self.kinds = DOC_END + kinds.astype(np.uint8).tobytes().decode()
        self.spoken = _IS_WORD.take(kinds)
        self.rests = np.zeros(len(kinds), np.intp)
        self.title = np.zeros(len(kinds), bool)
        self.asides: list[Aside] = []
        self.tabbed, self.cell_ends = ({item - 1 for item in self._items_at(each)} for each in tabs)
        """The items before a tab, and those of them that end a cell of a table."""
        self.told_titles, self._speech = self._items_at(told.titles), self._items_at(told.speech)
        self.unguessed_titles: set[int] = set()
        """The first items of the told titles that don't look like titles."""
        self.kept_as_speech: list[int] = []
        """Words that would be asides but for their marks."""

    def _items_at(self, positions: Sequence[int]) -> set[int]:
        """The item that holds each position, or else the next."""
        return set(self._stream.end.searchsorted(positions, "right").tolist()) if positions else set()

    def texts(self, first: int, end: int) -> list[str]:
        return [fold(self._items.texts[row]) for row in self._stream.row[first:end].tolist()]

    def column(self, name: str, first: int, end: int) -> np.ndarray:
        return self._items.table.column(name).take(self._stream.row[first:end])

    def within(self, name: str, first: int, end: int) -> np.ndarray:
        """Whether each of some items is in a set of words."""
        return self.column("sets", first, end) & SET[name] > 0

    def silence(self, role: str, first: int, end: int, signs: int) -> bool:
        """Make some items an aside, unless one of them has a mark."""
        if marked := [item for item in range(first, end) if item in self._speech and self.spoken[item]]:
            self.kept_as_speech += marked
            return False
        self.spoken[first:end] = False
        self.signs[first:end] = signs
        self.asides.append(Aside(role, first, end))
        self.cell_ends.discard(end - 1)
        return True

    def part_cells(self) -> None:
        """Cells are said like the items of a list, and each row like a sentence."""
        row_end = 0
        for item in sorted(self.cell_ends):
            self.signs[item] |= CELL | COMMA * bool(self.spoken[item])
            if item >= row_end:
                row_end = next(at for at in count(item) if self.kinds[at + 1] in "n$")
                self.signs[row_end] |= ROW
