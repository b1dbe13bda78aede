"""Line a chant's beats up in columns. A cell runs from one beat to the next."""

from collections.abc import Iterable
from typing import NamedTuple

from .pieces import BEAT, GAP, HYPHEN, LEAD, REST, TEXT, Parts, Piece, piece
from .timing import BEATS_PER_BAR

MAX_COLUMNS = 6  # a longer line is folded into rows of one bar's length

_CutLine = tuple[Parts, list[list[Piece]], list[int]]


class Row(NamedTuple):
    """A line with no beat has no cells, and all of its speech is in `pickup`."""

    head: list[Piece]
    pickup: list[Piece]
    cells: list[list[Piece]]
    tail: list[Piece]
    counts: list[int]  # of each cell, in its bar
    shows_counts: bool  # they differ from those of the row above
    text: str  # the whole line, in its first row
    stanza: int


def rows_of(lines: Iterable[Parts], stanza: int) -> list[Row]:
    cut = [(line, *_cut(line.body)) for line in lines]
    longest = max((len(counts) for _, _, counts in cut), default=0)
    columns = max(longest, 1) if longest <= MAX_COLUMNS else BEATS_PER_BAR
    rows: list[Row] = []
    shown: list[int] = []
    for (head, _, tail, text, _), (pickup, *cells), counts in _rejoined(cut, columns):
        if not cells and any(each[1].strip() for each in head + pickup + tail):
            rows.append(Row(head, pickup, [], tail, [], False, text, stanza))
        for first in range(0, len(cells), columns):
            end = first + columns
            these, is_last = counts[first:end], end >= len(cells)
            is_new = these != shown[: len(these)]
            shown = these if is_new else shown
            carried = [] if is_last else _take_word_start(cells[end - 1])
            after = tail if is_last else []
            rows.append(Row(head, pickup, cells[first:end], after, these, is_new, text, stanza))
            head, pickup, text = [], carried, ""
    return rows


def _rejoined(cut: list[_CutLine], columns: int) -> list[_CutLine]:
    """Two parts of one typed line share a row, where there are columns enough for both."""
    joined = cut[:1]
    for line, cells, counts in cut[1:]:
        before, _, counted = joined[-1]
        if line.runs_on and not (before.tail or line.head) and 0 < len(counts) <= columns - len(counted):
            body = [*before.body, piece(TEXT, " "), *line.body]
            whole = Parts(before.head, body, line.tail, f"{before.text} {line.text}")
            joined[-1] = whole, *_cut(body)
        else:
            joined.append((line, cells, counts))
    return joined


def count_columns(rows: list[Row]) -> int:
    return max([len(row.cells) for row in rows], default=0)


def _cut(body: list[Piece]) -> tuple[list[list[Piece]], list[int]]:
    """The pickup and the cells, and each cell's count."""
    cell: list[Piece] = []
    cells, counts, is_led = [cell], [], False
    for each in body:
        is_count = each[0] == BEAT or each[0] == REST
        if each[0] == LEAD or (is_count and not is_led):
            cells.append(cell := [])
        cell.append(each)
        if is_count:
            counts.append(each[2])
        is_led = each[0] == LEAD or (is_led and not is_count)
    return cells, counts


def lead_and_rest(cell: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """What hangs to the left of a cell's beat, and the rest of it from the beat on."""
    at = 0 if cell[0][0] != LEAD else next(at for at, each in enumerate(cell) if each[0] == BEAT)
    return cell[1:at], cell[at:]


def _take_word_start(cell: list[Piece]) -> list[Piece]:
    """Remove the start of a word that the fold would cut, to be the next row's pickup."""
    if cell[-1][0] != HYPHEN:
        return []
    for index in reversed(range(len(cell) - 1)):
        kind, text = cell[index][:2]
        if kind not in (TEXT, GAP):
            break
        if " " in text:
            kept, _, moved = text.rpartition(" ")
            carried = [piece(TEXT, moved), *cell[index + 1 :]]
            cell[index:] = [piece(TEXT, kept)]
            return carried
    return []
