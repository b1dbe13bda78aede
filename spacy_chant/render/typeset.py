"""Give each piece its position, for the formats that can't leave that to a browser."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .metrics import ems
from .options import Options
from .pieces import BEAT, CUE, HYPHEN, OPENER, REST, SLASH, SPEAKER, STRESS, TEXT, Parts, Piece, piece
from .rows import Row, count_columns
from .sheets import LEGEND, Block

Measure = Callable[[Piece], float]
SMALL = 0.85  # the size of speakers and cues, beside speech

# A line may break at a space, between Japanese or Chinese characters, or inside a very long run.
_WIDE = "\u2e80-\ud7a3\uff00-\uff60"
_CHUNK = re.compile(rf" +|[（「]?[{_WIDE}][、。，！？）」ー]{{0,3}}|[^ {_WIDE}]{{1,40}}")


class SetLine(NamedTuple):
    """An empty one parts two verses."""

    placed: list[tuple[float, Piece]]  # each piece, after its left edge
    beats: list[tuple[float, int]] = []  # in a row of columns, each beat's left edge and count
    shows_counts: bool = False


def is_bold(each: Piece) -> bool:
    return each[0] in (BEAT, SPEAKER) or is_strong(each)


def is_strong(each: Piece) -> bool:
    """Whether it is a beat or a nucleus."""
    return each[0] == BEAT or (each[0] == STRESS and each[2] > 2)


def shown(each: Piece, options: Options) -> str:
    return each[1].upper() if options.marks == "capitals" and is_strong(each) else each[1]


def em_width(each: Piece, options: Options) -> float:
    return ems(shown(each, options), is_bold(each)) * (SMALL if each[0] in (SPEAKER, CUE) else 1)


class Typesetter:
    """Lengths are in the units of `measure`. `gutter` is the space between columns."""

    def __init__(self, measure: Measure, gutter: float, word_spacing: float = 1) -> None:
        self.measure, self.gutter, self.space = measure, gutter, word_spacing * measure(piece(TEXT, " "))

    def block(self, block: Block, width: float) -> Iterator[SetLine]:
        """A chant that is too wide for columns is set as running text."""
        if block.rows and (edges := self.edges(block.rows, width))[-1] <= width:
            for above, row in zip([block.rows[0], *block.rows], block.rows):
                yield from [SetLine([])] * (row.stanza != above.stanza)
                yield from self._row(row, edges, width)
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
        """The left edges of the pickups, of each beat and of the tails, and the right edge of it all."""
        rows = [row for row in rows if row.cells]
        pickups = max((self.width(row.pickup) for row in rows), default=0)
        tails = max((self.width(row.tail) for row in rows), default=0)
        cells = [0.0] * count_columns(rows)
        for row in rows:
            for column, cell in enumerate(row.cells):
                cells[column] = max(cells[column], self.width(cell) + self.gutter)
        edges = [self._indent([row.head for row in rows])]
        edges.append(edges[0] + pickups + self.gutter)
        # Even columns show that the beats are even in time.
        if cells and edges[1] + max(cells) * len(cells) + tails <= width:
            cells = [max(cells)] * len(cells)
        for cell_width in cells:
            edges.append(edges[-1] + cell_width)
        return [*edges, edges[-1] + (tails or -self.gutter)]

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

    def _row(self, row: Row, edges: list[float], width: float) -> Iterator[SetLine]:
        if not row.cells:
            yield from self._flow(row.head, row.pickup + row.tail, edges[0], width)
            return
        placed = self._place(trimmed(row.head), 0)
        placed += self._place(trimmed(row.pickup), edges[1] - self.gutter - self.width(row.pickup))
        for left, cell in zip(edges[1:], row.cells):
            placed += self._place(
                trimmed(cell), left - (self.measure(cell[0]) if cell[0][0] == OPENER else 0)
            )
        placed += self._place(trimmed(row.tail), edges[-2])
        yield SetLine(placed, list(zip(edges[1:], row.counts)), row.shows_counts)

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
            elif kind in (BEAT, STRESS, REST) or each[3]:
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
        if " " in text:
            text = re.sub("  +", " ", text if kept and kept[-1][1][-1] != " " else text.lstrip(" "))
            each = (each[0], text, *each[2:])
        if text:
            kept.append(each)
    if kept and kept[-1][1][-1] == " ":
        last = kept.pop()
        kept += [(last[0], last[1][:-1], *last[2:])] * (last[1] != " ")
    return kept
