"""A chant as a Word table, with a column for each beat."""

from collections.abc import Iterator

from ...options import RULE, Options
from ...pieces import Piece
from ...rows import Row, lead_and_rest
from ...sheets import CHANT
from ...typeset import Typesetter, trimmed
from .markup import MARKS, TWIPS, halves, mark, paragraph, run, runs, sounds, spacing

GUTTER = 1.2  # em
_INSET = GUTTER / 3  # from a cell's side to its text
_SMALLEST = 0.65  # a chant shrinks this far, and then wraps inside its cells
_ROWS_AT_ONCE = 64  # lxml moves one huge element in quadratic time, and Word joins tables that touch
_MAX_KEPT = 24  # rows of a verse that are kept on one page
_BAR = f'<w:tcBorders><w:left w:val="single" w:sz="8" w:color="{RULE[1:]}"/></w:tcBorders>'


def tables(rows: list[Row], setter: Typesetter, width: float, options: Options) -> Iterator[str]:
    needed = setter.edges(rows, 0)[-1] + 2 * GUTTER
    size = halves(min(options.size, max(width / needed, _SMALLEST * options.size)))
    *edges, right = setter.edges(rows, width / size - 2 * GUTTER)
    # The last column, for what follows the speech, takes the rest of the page.
    sides = [0, *(edge + _INSET for edge in edges), max(right + 2 * GUTTER, width / size)]
    twips = width / sides[-1] * TWIPS
    widths = [round((right - left) * twips) for left, right in zip(sides, sides[1:])]
    margins = f'<w:left w:w="{_INSET * twips:.0f}" w:type="dxa"/><w:right w:w="0" w:type="dxa"/>'
    grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
    written, leads = [], setter.leads(rows)
    for above, row, below in zip([rows[0], *rows], rows, [*rows[1:], None]):
        if row.stanza != above.stanza:
            gap = _cell(sum(widths), paragraph(CHANT, "", spacing(0.8 * size)), _span(len(widths)))
            written.append(f"<w:tr>{gap}</w:tr>")
        keep = below is not None and below.stanza == row.stanza and len(rows) <= _MAX_KEPT
        written.append(
            _row(
                row,
                widths,
                [(lead - setter.width(lead_and_rest(cell)[0]), lead) for lead, cell in zip(leads, row.cells)],
                size,
                f'<w:keepNext w:val="{keep:d}"/>',
                options,
            )
        )
    for first in range(0, len(written), _ROWS_AT_ONCE):
        yield (
            f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
            f"<w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
            f"{''.join(written[first : first + _ROWS_AT_ONCE])}</w:tbl>"
        )


def _cell(width: int, content: str, look: str = "") -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{look}</w:tcPr>{content}</w:tc>'


def _span(columns: int) -> str:
    return f'<w:gridSpan w:val="{columns}"/>'


def _row(
    row: Row, widths: list[int], indents: list[tuple[float, float]], size: float, keep: str, options: Options
) -> str:
    """indents: the ems before each cell's text, and before its beat."""
    counted, tier = row.shows_counts and options.counts, 1.1 * size
    headroom = tier * (counted + options.marks_above) if row.cells else 0

    def text(pieces: list[Piece], before: float = headroom, align: str = "") -> str:
        content = runs(trimmed(pieces), size, resized=size != options.size)
        return paragraph(CHANT, content, keep + spacing(1.2 * size, before) + align) + sounds(
            pieces, size, keep + align
        )

    cells = [_cell(widths[0], text(row.head))]
    if row.cells:
        align = f'<w:ind w:right="{_INSET * size * TWIPS:.0f}"/><w:jc w:val="right"/>'
        cells.append(_cell(widths[1], text(row.pickup, align=align)))
    for width, count, pieces, indent in zip(widths[2:], row.counts, row.cells, indents):
        of_text, of_beat = (f'<w:ind w:left="{ems * size * TWIPS:.0f}"/>' * bool(ems) for ems in indent)
        over = [run(f"\u2009{count}", "Speaker", halves(0.7 * size))] * counted
        over += [mark(lead_and_rest(pieces)[1][0], size, options.marks)] * options.marks_above
        content = "".join(paragraph(MARKS, each, keep + spacing(tier) + of_beat) for each in over) + text(
            pieces, 0, of_text
        )
        cells.append(_cell(width, content, _BAR * (count == 1 and options.bars)))
    spare = widths[len(cells) :]
    cells.append(_cell(sum(spare), text(row.tail if row.cells else row.pickup + row.tail), _span(len(spare))))
    return f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(cells)}</w:tr>"
