"""A Word document. A chant is a table, and marks are ordinary characters on a line above the text.

Ruby would keep each mark on its syllable, but it breaks lines inside words and few editors can change it.
The body is written as XML, because adding paragraphs through python-docx takes quadratic time.
"""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import groupby

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ..options import MARGIN, RULE, Options
from ..pieces import BEAT, CUE, DOUBTFUL, GUESSED, REST, SLASH, SPEAKER, STRESS, TEXT, Piece, piece
from ..rows import Row
from ..schema import View
from ..sheets import CHANT, LEGEND, PROSE, SCALES, Block, document_title, sheets
from ..typeset import SMALL, SetLine, Typesetter, em_width, trimmed
from .docx_styles import BUILT_IN, styled_document

TWIPS = 20  # to a point
_GUTTER = 1.1  # em
_SMALLEST = 0.65  # a chant shrinks this far, and then wraps inside its cells
_BUBBLES = (0, 0.36, 0.68, 1.1, 1.55)  # type sizes of each level's bubble, in ems
_NUCLEI = {3: "PhraseStress", 4: "SentenceStress"}
_UNDERLINES = {DOUBTFUL: "wave", GUESSED: "dotted", f"{DOUBTFUL} {GUESSED}": "wavyDouble"}
_TAB = "<w:r><w:tab/></w:r>"


def write(views: list[View], options: Options) -> bytes:
    document = styled_document(document_title(views, options), options)
    writer, end = _Writer(options), document.element.body[-1]
    for number, sheet in enumerate(sheets(views, options)):
        starts_page = number > 0
        for block in sheet.blocks:
            for xml in writer.block(block):
                (element,) = parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>")
                if starts_page:
                    element.xpath("descendant-or-self::w:p")[0].pPr.pageBreakBefore_val = True
                    starts_page = False
                end.addprevious(element)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _paragraph(style: str, runs: str, layout: str = "") -> str:
    name = BUILT_IN.get(style, style.capitalize())
    return f'<w:p><w:pPr><w:pStyle w:val="{name}"/>{layout}</w:pPr>{runs}</w:p>'


@lru_cache(maxsize=1 << 14)
def _run(text: str, style: str, size: float, underline: str = "") -> str:
    look = f'<w:rStyle w:val="{style}"/>' * bool(style) + f'<w:sz w:val="{size * 2:.0f}"/>' * bool(size)
    look += f'<w:u w:val="{underline}"/>' * bool(underline)
    return f'<w:r>{look and f"<w:rPr>{look}</w:rPr>"}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _spacing(line: float, before: float = 0) -> str:
    return f'<w:spacing w:before="{before * TWIPS:.0f}" w:line="{line * TWIPS:.0f}" w:lineRule="exact"/>'


def _halves(size: float) -> float:
    """Word's type sizes come in half points."""
    return int(size * 2) / 2


class _Writer:
    """Lengths are in ems until they are written."""

    def __init__(self, options: Options) -> None:
        self.options, self.width = options, options.page_size[0] - 2 * MARGIN
        self.measure = lru_cache(None)(lambda each: em_width(each, options))
        self.setter = Typesetter(self.measure, _GUTTER)

    def block(self, block: Block) -> Iterator[str]:
        size = _halves(self.options.size * SCALES.get(block.role, 1))
        if block.role == CHANT:
            yield from self._tables(block.rows)
        elif block.role == LEGEND or (block.role == PROSE and self.options.marks in ("bubbles", "grid")):
            if block.role == LEGEND:
                rule = f'<w:pBdr><w:bottom w:val="single" w:sz="4" w:color="{RULE[1:]}"/></w:pBdr>'
                yield _paragraph("marks", "", rule + _spacing(size))
            # The slack keeps a slightly wider font from wrapping a line away from its marks.
            for line in self.setter.block(block, 0.96 * self.width / size):
                yield from self._marks_over(line, size)
                yield self._set_line(line, block.role, size)
        else:
            indent = min(max((self.setter.width(line.head) for line in block.lines), default=0), 8)
            twips = (indent + 0.5) * size * TWIPS
            layout = f'<w:ind w:left="{twips:.0f}" w:hanging="{twips:.0f}"/>' * bool(indent)
            for line in block.lines:
                head = self._runs(trimmed(line.head), size) + _TAB if indent else ""
                body = [
                    part for each in line.body for part in [piece(TEXT, "\xa0")] * (each[0] == SLASH) + [each]
                ]
                yield _paragraph(block.role, head + self._runs(trimmed(body + line.tail), size), layout)
        if block.stanza is not None:
            yield _paragraph(PROSE, "", _spacing(0.6 * size))

    def _runs(self, pieces: list[Piece], size: float, resized: bool = False) -> str:
        def look(each: Piece) -> tuple[str, float, str]:
            kind, _, value, flags, _ = each
            style = (
                _NUCLEI.get(value, "") if kind == STRESS else kind.title() * (kind not in (TEXT, "opener"))
            )
            own_size = size * SMALL if kind in (SPEAKER, CUE) else size * resized
            return style, _halves(own_size), _UNDERLINES.get(flags, "")

        return "".join(_run("".join(each[1] for each in run), *key) for key, run in groupby(pieces, look))

    def _set_line(self, line: SetLine, role: str, size: float) -> str:
        """Words follow a space where that brings them to their place, and otherwise a tab."""
        stops, runs, right = [], [[]], 0.0
        for left, each in line.placed:
            if abs(left - right - self.setter.space) < 0.001:
                runs[-1].append(piece(TEXT, " "))
            elif left > right + 0.001:
                stops.append(f'<w:tab w:val="left" w:pos="{left * size * TWIPS:.0f}"/>')
                runs.append([])
            runs[-1].append(each)
            right = left + self.measure(each)
        layout = f"<w:tabs>{''.join(stops)}</w:tabs>" * bool(stops)
        return _paragraph(role, _TAB.join(self._runs(each, size) for each in runs), layout)

    def _marks_over(self, line: SetLine, size: float) -> Iterator[str]:
        marked = [(left, each) for left, each in line.placed if each[0] in (BEAT, REST) or each[2]]
        if not marked or not self.options.marks_above:
            yield _paragraph("marks", "", _spacing(0.4 * size))
            return
        is_grid = self.options.marks == "grid"
        top = max(each[2] for _, each in marked) if is_grid else 0
        for tier in range(top, 0, -1) if is_grid else [0]:
            tall = [(left, each) for left, each in marked if each[2] >= tier]
            middles = [(left + self.measure(each) / 2) * size * TWIPS for left, each in tall]
            stops = "".join(f'<w:tab w:val="center" w:pos="{middle:.0f}"/>' for middle in middles)
            spacing = _spacing(0.5 * size, 0.5 * size * (tier == top)) if is_grid else _spacing(1.25 * size)
            runs = "".join(_TAB + self._mark(each, size) for _, each in tall)
            yield _paragraph("marks", runs, f"<w:tabs>{stops}</w:tabs>{spacing}")

    def _mark(self, each: Piece, size: float) -> str:
        kind, _, level = each[:3]
        if kind != STRESS:
            return _run("○" if kind == REST else "*" if self.options.marks == "asterisks" else "●", "", size)
        sign, scale = ("x", 0.62) if self.options.marks == "grid" else ("●", _BUBBLES[level])
        return _run(sign, "Faint" * (level <= 2), _halves(size * scale))

    def _tables(self, rows: list[Row]) -> Iterator[str]:
        needed = self.setter.edges(rows, 0)[-1] + 2 * _GUTTER
        size = _halves(min(self.options.size, max(self.width / needed, _SMALLEST * self.options.size)))
        edges = self.setter.edges(rows, self.width / size - 2 * _GUTTER)
        # Each column's text stands a third of a gutter from its left side; the tail has the rest of the page.
        sides = [0, edges[0] + _GUTTER / 3, *(edge + _GUTTER / 3 for edge in edges[1:-1])]
        sides.append(max(edges[-1] + 2 * _GUTTER, min(sides[-1] + 12, self.width / size)))
        scale = min(size, self.width / sides[-1]) * TWIPS
        widths = [round((right - left) * scale) for left, right in zip(sides, sides[1:])]
        margins = f'<w:left w:w="{_GUTTER / 3 * scale:.0f}" w:type="dxa"/><w:right w:w="0" w:type="dxa"/>'
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        # Moving one huge element into the document takes quadratic time. Word joins tables that touch.
        for first in range(0, len(rows), 64):
            body = "".join(
                self._row(row, widths, size, keep=len(rows) <= 12 and row is not rows[-1])
                for row in rows[first : first + 64]
            )
            yield (
                f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
                f"<w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"
            )

    def _row(self, row: Row, widths: list[int], size: float, keep: bool) -> str:
        options, keep_next = self.options, "<w:keepNext/>" * keep
        tiers = (row.shows_counts and options.counts) + (options.marks_above and bool(row.cells))
        above = _spacing(size) if keep else '<w:keepNext w:val="0"/>' + _spacing(size)

        def cell(width: int, pieces: list[Piece], over: str = "", look: str = "", align: str = "") -> str:
            layout = keep_next + _spacing(1.3 * size, 0 if over else tiers * size) + align
            text = _paragraph(CHANT, self._runs(trimmed(pieces), size, size != options.size), layout)
            return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{look}</w:tcPr>{over}{text}</w:tc>'

        cells = [cell(widths[0], row.head)]
        if row.cells:
            align = f'<w:ind w:right="{_GUTTER / 3 * size * TWIPS:.0f}"/><w:jc w:val="right"/>'
            cells.append(cell(widths[1], row.pickup, align=align))
        for width, count, pieces in zip(widths[2:], row.counts, row.cells):
            over = [_run(f"\xa0{count}", "Speaker", _halves(0.7 * size))] * (
                row.shows_counts and options.counts
            )
            over += [self._mark(pieces[0], size)] * options.marks_above
            bar = f'<w:tcBorders><w:left w:val="single" w:sz="8" w:color="{RULE[1:]}"/></w:tcBorders>'
            marks = "".join(_paragraph("marks", run, above) for run in over)
            cells.append(cell(width, pieces, marks, bar * (count == 1 and options.bars)))
        spare = widths[len(cells) :]
        last = row.tail if row.cells else row.pickup + row.tail
        cells.append(cell(sum(spare), last, look=f'<w:gridSpan w:val="{len(spare)}"/>'))
        return f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(cells)}</w:tr>"
