"""Give each piece its position, for the formats that can't leave that to a browser."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from .metrics import ems
from .options import Options
from .pieces import (
    BEAT,
    CIRCLE,
    CUE,
    HYPHEN,
    PAD,
    PITCH,
    REST,
    SLASH,
    SPEAKER,
    STRESS,
    TEXT,
    TONE,
    UNWRITTEN,
    Parts,
    Piece,
    piece,
)
from .rows import Row, count_columns, lead_and_rest
from .sheets import LEGEND, Block

Measure = Callable[[Piece], float]
IPA_SIZE, ARROW = 0.8, 0.85  # ems
SMALL = 0.85  # the size of speakers and cues, beside speech

# A line may break at a space, between Japanese or Chinese characters, or inside a very long run.
_WIDE = "\u2e80-\ud7a3\uff00-\uff60"
_CHUNK = re.compile(rf" +|[（「]?[{_WIDE}][、。，！？）」ー]{{0,3}}|[^ {_WIDE}]{{1,40}}")


class SetLine(NamedTuple):
    """An empty one parts two verses."""

    placed: list[tuple[float, Piece]]  # each piece, after its left edge
    beats: list[tuple[float, float, int]] = []  # in columns: the left edges of each cell and beat; its count
    shows_counts: bool = False


def is_bold(each: Piece) -> bool:
    return each[0] in (BEAT, SPEAKER) or is_strong(each)


def is_strong(each: Piece) -> bool:
    """Whether it is a beat or a nucleus."""
    return each[0] == BEAT or (each[0] == STRESS and each[2] > 2)


def shown(each: Piece, options: Options) -> str:
    if each[0] in UNWRITTEN:
        return ""
    return each[1].upper() if options.marks == "capitals" and is_strong(each) else each[1]


def em_width(each: Piece, options: Options) -> float:
    if each[0] == PAD:
        return lacking(each, ems, IPA_SIZE)
    if each[0] == TONE:
        return ARROW * len(each[1])
    return ems(shown(each, options), is_bold(each)) * (SMALL if each[0] in (SPEAKER, CUE) else 1)


def lacking(pad: Piece, width_of: Callable[[str], float], size: float) -> float:
    """By how much a word is narrower than its IPA, which is set at some size."""
    word, _, ipa = pad[1].partition("\t")
    return max(size * width_of(ipa) - width_of(word), 0)


class Typesetter:
    """Lengths are in the units of `measure`. `gutter` is the space between columns."""

    def __init__(self, measure: Measure, gutter: float, word_spacing: float = 1) -> None:
        self.measure, self.gutter, self.space = measure, gutter, word_spacing * measure(piece(TEXT, " "))

    def block(self, block: Block, width: float) -> Iterator[SetLine]:
        """A chant that is too wide for columns is set as running text."""
        if block.rows and (edges := self.edges(block.rows, width))[-1] <= width:
            leads = self.leads(block.rows)
            for above, row in zip([block.rows[0], *block.rows], block.rows):
                yield from [SetLine([])] * (row.stanza != above.stanza)
                yield from self._row(row, edges, leads, width)
        elif block.role == LEGEND:
            entries = [(self.gutter, line.body) for line in block.lines]
            yield from self._wrap(iter(entries), [], 0, width)
        else:
            lines = block.lines or [Parts(row.head, running(row), row.tail) for row in block.rows]
            indent = min(self._indent([line.head for line in lines]), width // 3)
            for index, line in enumerate(lines):
                if block.rows and index and block.rows[index].stanza != block.rows[index - 1].stanza:
                    yield SetLine([])
                yield from self._flow(line.head, line.body + line.tail, indent, width)

    def edges(self, rows: list[Row], width: float) -> list[float]:
        """The left edges of the pickups, of each cell and of the tails, and the right edge of it all."""
        rows = [row for row in rows if row.cells]
        pickups = max((self.width(row.pickup) for row in rows), default=0)
        tails = max((self.width(row.tail) for row in rows), default=0)
        cells, leads = [0.0] * count_columns(rows), self.leads(rows)
        for row in rows:
            for column, cell in enumerate(row.cells):
                cells[column] = max(
                    cells[column], leads[column] + self.width(lead_and_rest(cell)[1]) + self.gutter
                )
        edges = [self._indent([row.head for row in rows])]
        edges.append(edges[0] + pickups + self.gutter)
        # Even columns show that the beats are even in time.
        steps = [after - lead for lead, after in zip(leads, [*leads[1:], 0])]
        even = max(map(sum, zip(cells, steps)), default=0)
        if cells and edges[1] + even * len(cells) - sum(steps) + tails <= width:
            cells = [even - step for step in steps]
        for cell_width in cells:
            edges.append(edges[-1] + cell_width)
        return [*edges, edges[-1] + (tails or -self.gutter)]

    def leads(self, rows: list[Row]) -> list[float]:
        """How far into each column its beats stand."""
        columns = zip_longest(*(row.cells for row in rows))
        return [max(self.width(lead_and_rest(cell)[0]) for cell in column if cell) for column in columns]

    def width(self, pieces: list[Piece]) -> float:
        return sum(map(self.measure, trimmed(pieces)))

    def _indent(self, heads: list[list[Piece]]) -> float:
        widest = max(map(self.width, heads), default=0)
        return widest and widest + 2 * self.space

    def _place(self, pieces: list[Piece], left: float) -> list[tuple[float, Piece]]:
        placed = []
        for each in pieces:
            placed.append((left, each))
            left += self.measure(each)
        return placed

    def _row(self, row: Row, edges: list[float], leads: list[float], width: float) -> Iterator[SetLine]:
        if not row.cells:
            yield from self._flow(row.head, row.pickup + row.tail, edges[0], width)
            return
        placed = self._place(trimmed(row.head), 0)
        placed += self._place(trimmed(row.pickup), edges[1] - self.gutter - self.width(row.pickup))
        for left, lead, cell in zip(edges[1:], leads, row.cells):
            placed += self._place(trimmed(cell), left + lead - self.width(lead_and_rest(cell)[0]))
        placed += self._place(trimmed(row.tail), edges[-2])
        beats = [(left, left + lead, count) for left, lead, count in zip(edges[1:], leads, row.counts)]
        yield SetLine(placed, beats, row.shows_counts)

    def _flow(self, head: list[Piece], body: list[Piece], indent: float, width: float) -> Iterator[SetLine]:
        if self.width(head) >= indent:
            head, body = [], [*head, piece(TEXT, " "), *body]
        return self._wrap(self._words(body), self._place(trimmed(head), 0), indent, width)

    def _words(self, pieces: list[Piece]) -> Iterator[tuple[float, list[Piece]]]:
        """Runs that stay on one line, each after the space that goes before it."""
        space, word = 0.0, []
        for each in pieces:
            kind, text = each[:2]
            if kind == SLASH:
                word += [piece(TEXT, " "), each]
            elif kind in (BEAT, STRESS, REST, CIRCLE, TONE, *UNWRITTEN) or each[3]:
                word.append(each)
            else:
                for index, chunk in enumerate(_CHUNK.findall(text)):
                    if word and (chunk[0] == " " or index):
                        yield space, word
                        space, word = 0, []
                    if chunk[0] == " ":
                        space = self.space
                    else:
                        word.append((kind, chunk, *each[2:]))
        if word:
            yield space, word

    def _wrap(
        self,
        words: Iterator[tuple[float, list[Piece]]],
        placed: list[tuple[float, Piece]],
        indent: float,
        width: float,
    ) -> Iterator[SetLine]:
        left = indent
        for space, word in words:
            length = sum(map(self.measure, word))
            if left > indent and left + space + length > width:
                yield SetLine(placed)
                placed, left = [], indent
            elif left > indent:
                left += space
            placed += self._place(word, left)
            left += length
        if placed:
            yield SetLine(placed)


def running(row: Row) -> list[Piece]:
    """A row as running text, with its words whole again."""
    pieces = list(row.pickup)
    for cell in row.cells:
        pieces += [piece(TEXT, " "), *cell] if cell[0][0] == REST else cell
    return [each for index, each in enumerate(pieces, 1) if each[0] != HYPHEN or index == len(pieces)]


def trimmed(pieces: list[Piece]) -> list[Piece]:
    """Without space at either end, or doubled."""
    kept: list[Piece] = []
    for each in pieces:
        text = each[1]
        if " " in text and each[0] not in UNWRITTEN:
            text = re.sub("  +", " ", text if kept and kept[-1][1][-1] != " " else text.lstrip(" "))
            each = (each[0], text, *each[2:])
        if text:
            kept.append(each)
    if kept and kept[-1][1][-1] == " " and kept[-1][0] not in UNWRITTEN:
        last = kept.pop()
        kept += [(last[0], last[1][:-1], *last[2:])] * (last[1] != " ")
    return kept


def pitch_stretches(pieces: list[Piece]) -> Iterator[tuple[list[float], int, int]]:
    """The semitones of each stretch of the pitch line, and the pieces that it runs over: up to the next, or a slash."""
    stops = [at for at, each in enumerate(pieces) if each[0] in (PITCH, SLASH)]
    for first, end in zip(stops, [*stops[1:], len(pieces)]):
        if pieces[first][0] == PITCH:
            yield list(map(float, pieces[first][1].split())), first, end
