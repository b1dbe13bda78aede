"""Turn tokens into items. Tokens that touch are rejoined into a run, and each type of run is split once."""

import threading
from collections.abc import Callable
from itertools import islice, repeat

import numpy as np

from ..crf import Sequences
from ..lexicon import ABBREVIATIONS, fold
from .growing import GrowingTable, ranges
from .items import Items
from .signs import DOC_END, END, PAUSE, PUNCTUATION
from .spelling import CLITICS
from .splitting import CLITIC, UNSPOKEN, split
from .stream import Stream
from .tokens import Tokens

MAX_TYPES = 60_000  # the cache starts afresh past this, so memory stays flat on any stream

# How a token behaves beside its neighbours.
APART, STICKY, ABBREVIATION, DOT, LEANING = range(5)
_JOINS = np.zeros((2, 5, 5), bool)  # [space between, left, right]
_JOINS[0, [[STICKY], [ABBREVIATION], [LEANING]], [STICKY, ABBREVIATION, LEANING]] = True
_JOINS[0, ABBREVIATION, DOT] = _JOINS[1, STICKY, LEANING] = True
_PAUSES = "-,:.!?"  # weakest first
_GLUE = {**dict.fromkeys(',;!?"()[]“”', APART), ".": DOT, "．": DOT}


class Runs:
    """The process's cache of run and item types. Hold `lock` to add to it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.items = Items()
        self.row_of = {0: 0}
        self.table = GrowingTable(("glue", "is_wordy", "first_part", "n_parts"))
        self.parts = GrowingTable(("row", "start", "end"))
        end, *rows = self.items.rows([UNSPOKEN * 2, *_PAUSES, *CLITICS[1:]])
        # Run 0 is the empty token that ends a Doc.
        self.items.table.column("kind")[end], self.items.table.column("signs")[end] = ord(DOC_END), END
        self.table.extend([[APART], [0], [0], [1]])
        self.parts.extend([[end], [0], [0]])
        # The items that the tagger reads after a word, by its clitic and by the signs of its gap; -1 for none.
        self.clitic_rows = np.array([-1, *rows[len(_PAUSES) :]])
        self.pause_rows = np.full(PAUSE + 1, -1)
        for sign, row in zip(_PAUSES, rows):
            self.pause_rows[np.arange(PAUSE + 1) & PUNCTUATION[sign][1] > 0] = row

    def stream(
        self, tokens: Tokens, texts_of: Callable[[np.ndarray], list[str]]
    ) -> tuple[Stream, np.ndarray]:
        """The items, and whether each token is more than a sign. texts_of: the texts of the tokens at some indices."""
        rows = self._rows(tokens.orth, texts_of)
        glue, is_wordy = self.table.take(rows, ("glue", "is_wordy")).values()
        joins = _JOINS.take(tokens.space[:-1] * 25 + glue[:-1] * 5 + glue[1:])
        starts = tokens.start
        if joins.any():
            runs = Sequences.from_lasts(np.append(~joins, True))
            long = (runs.lengths > 1).nonzero()[0]
            inside = ranges(runs.starts[long], runs.lengths[long])
            joined = Sequences(runs.lengths[long])
            spaces = tokens.space[inside] * (joined.after > 0)
            keys = joined.sum((tokens.orth[inside].view(np.int64) + spaces) * (2 * joined.before + 3))

            def run_texts(indices: np.ndarray) -> list[str]:
                at = ranges(joined.starts[indices], joined.lengths[indices])
                pieces = (
                    text + " " * space for text, space in zip(texts_of(inside[at]), spaces[at].tolist())
                )
                return ["".join(islice(pieces, length)) for length in joined.lengths[indices].tolist()]

            rows, starts = rows[runs.starts], starts[runs.starts]
            rows[long] = self._rows(keys, run_texts)
        found = self.table.take(rows, ("first_part", "n_parts"))
        parts = self.parts.take(ranges(found["first_part"], found["n_parts"]))
        starts = starts.repeat(found["n_parts"])
        return Stream(parts["row"], starts + parts["start"], starts + parts["end"]), is_wordy > 0

    def _rows(self, keys: np.ndarray, texts_of: Callable[[np.ndarray], list[str]]) -> np.ndarray:
        rows = np.fromiter(map(self.row_of.get, keys.tolist(), repeat(-1)), np.intp, len(keys))
        missing = (rows < 0).nonzero()[0]
        if len(missing):
            wanted, first_row = keys.take(missing).tolist(), self.table.size
            place_of = dict(zip(wanted, missing.tolist()))
            self._add(texts_of(np.fromiter(place_of.values(), np.intp, len(place_of))))
            self.row_of.update(zip(place_of, range(first_row, self.table.size)))
            rows[missing] = np.fromiter(map(self.row_of.__getitem__, wanted), np.intp, len(wanted))
        return rows

    def _add(self, texts: list[str]) -> None:
        """Most runs are one plain word, and need no closer look."""
        odd = [
            at for at, text in enumerate(texts) if not (text.isalpha() and text.isascii() and len(text) < 64)
        ]
        splits = [split(texts[at]) for at in odd]
        items, starts, ends = list(texts), [0] * len(texts), list(map(len, texts))
        columns = np.ones((4, len(texts)), np.intp)
        columns[0] += np.fromiter(map(ABBREVIATIONS.__contains__, map(str.lower, texts)), bool, len(texts))
        columns[2] = np.arange(len(texts))
        for at, parts in zip(odd, splits):
            columns[:, at] = _glue(texts[at]), any(map(str.isalnum, texts[at])), len(items), len(parts)
            items[at] = UNSPOKEN  # its own slot goes unused
            for item, start, end in parts:
                items.append(item)
                starts.append(start)
                ends.append(end)
        columns[2] += self.parts.size
        self.parts.extend([self.items.rows(items), starts, ends])
        self.table.extend(columns)


def _glue(text: str) -> int:
    if text.isspace():
        return APART
    if len(text) < 8 and fold(text) in ABBREVIATIONS:
        return ABBREVIATION
    return LEANING if CLITIC.fullmatch(text) else _GLUE.get(text, STICKY)


_shared: list[Runs] = []


def shared_runs() -> Runs:
    """The cache. An analysis keeps the one that it began with, so replacing it disturbs nothing."""
    runs = _shared[-1:]
    if not runs or max(runs[0].table.size, runs[0].parts.size // 2) > MAX_TYPES:
        runs = _shared[:] = [Runs()]
    return runs[0]


def clear_cache() -> None:
    _shared.clear()
