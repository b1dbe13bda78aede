"""One picture as wide as the paper, with its text kept as text."""

from collections.abc import Iterator
from functools import lru_cache, partial
from html import escape

from ..options import INK, MARGIN, MARK_COLOR, PAPER, Options
from ..pieces import BEAT, CUE, DOUBTFUL, GUESSED, HYPHEN, REST, SLASH, SPEAKER, STRESS, Piece
from ..schema import View
from ..sheets import CHANT, HEADING, LEGEND, PROSE, ROOM, SCALES, TITLE, Block, document_title, sheets
from ..typeset import SMALL, SetLine, Typesetter, em_width, is_bold, shown

# Each block is drawn at this type size and then scaled, so that whole numbers place things finely enough.
EM = 100
_PADDING = 18  # points
_GUTTER = 0.95 * EM
_RADII = (0, 9, 17, 27, 38)  # of each level's bubble
_HEADROOM = {"grid": 2.1 * EM, "bold": 0.3 * EM, "capitals": 0.3 * EM}
_SMALLEST = 0.6  # a chant shrinks this far to keep its columns


def write(views: list[View], options: Options) -> str:
    painter = _Painter(options)
    width = options.page_size[0] - 2 * MARGIN
    out, top = [], float(_PADDING)
    for number, sheet in enumerate(sheets(views, options)):
        top += 2 * options.size * bool(number)
        for block in sheet.blocks:
            scale = options.size * SCALES.get(block.role, 1) / EM
            if block.role == CHANT:
                needed = painter.setter.edges(block.rows, 0)[-1] + 1
                scale = min(scale, max(width / needed, scale * _SMALLEST))
            shapes, height = painter.block(block, width / scale)
            out += [f'<g transform="translate({_PADDING} {top:.1f}) scale({scale:.5f})">', *shapes, "</g>"]
            top += height * scale + 0.7 * options.size
    width, height = round(width + 2 * _PADDING), round(top + _PADDING - 0.7 * options.size * bool(out))
    font = f"'{options.font}', " * bool(options.font) + "Arial, Helvetica, 'Liberation Sans', sans-serif"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" xml:lang="en" xml:space="preserve" font-family="{font}" '
        f'font-size="{EM}" fill="{painter.ink}" text-rendering="geometricPrecision">',
        f"<title>{escape(document_title(views, options))}</title>",
        f'<rect width="100%" height="100%" fill="{options.bg or PAPER}"/>',
        *out,
        "</svg>\n",
    ])  # fmt: skip


class _Painter:
    def __init__(self, options: Options) -> None:
        self.options, self.ink, self.accent = options, options.color or INK, options.mark_color or MARK_COLOR
        self.measure = lru_cache(None)(partial(self._measure, False))
        self.setter = Typesetter(self.measure, _GUTTER)
        self.heading_setter = Typesetter(partial(self._measure, True), _GUTTER)

    def _measure(self, bold: bool, each: Piece) -> float:
        return EM * em_width(
            (BEAT, *each[1:]) if bold else each, self.options._replace(marks="") if bold else self.options
        )

    def block(self, block: Block, width: float) -> tuple[list[str], float]:
        """A block's shapes, and its height."""
        options, is_heading = self.options, block.role in (TITLE, HEADING)
        setter = self.heading_setter if is_heading else self.setter
        headroom = _HEADROOM.get(options.marks, 0.95 * EM) if block.role in (CHANT, PROSE, LEGEND) else 0
        headroom = 1.5 * EM if block.role == ROOM else headroom
        shapes, bottom = [], 0.0
        if block.role == LEGEND:
            shapes, bottom = [self._rule(f"M0 {EM}H{width:.0f}")], 1.3 * EM
        for line in setter.block(block, width):
            counted = line.shows_counts and options.counts
            top = bottom
            baseline = (
                top
                + EM * counted
                + EM
                + (headroom if line.beats or block.role != CHANT or _has_marks(line) else 0)
            )
            bottom = baseline + 0.45 * EM
            shapes.append(f'<g transform="translate(0 {baseline:.0f})">')
            for left, count in line.beats:
                if counted:
                    shapes.append(
                        f'<text x="{left + 35:.0f}" y="{top - baseline + 85:.0f}" font-size="70" font-weight="bold" '
                        f'text-anchor="middle" opacity=".68">{count}</text>'
                    )
                if count == 1 and options.bars:
                    shapes.append(self._rule(f"M{left - _GUTTER / 2:.0f} {top - baseline:.0f}V45"))
            shapes.append("".join(self._line(line, setter, is_heading)) + "</g>")
        return shapes, bottom

    def _rule(self, path: str) -> str:
        return f'<path d="{path}" stroke="{self.ink}" stroke-width="6" opacity=".32"/>'

    def _line(self, line: SetLine, setter: Typesetter, is_heading: bool) -> Iterator[str]:
        marks, right = [], 0.0
        yield '<text font-weight="bold">' if is_heading else "<text>"
        for left, each in line.placed:
            # A real space between words, for whoever copies or hears the text.
            space, width = " " * (0 < right < left - 1), setter.measure(each)
            right = left + width
            # Another font has other widths, and is fitted to Arial's.
            fit = f' textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs"' * bool(self.options.font)
            yield f'{space}<tspan x="{left:.0f}"{fit}{self._look(each)}>{escape(shown(each, self.options))}</tspan>'
            marks += self._marks(each, left, width)
        yield "</text>"
        yield from marks

    def _look(self, each: Piece) -> str:
        kind = each[0]
        look = ' font-weight="bold"' * (is_bold(each) or kind == SLASH)
        if kind in (REST, SLASH):
            look += f' fill="{self.accent}"' + ' font-style="italic"' * (kind == REST)
        elif kind in (SPEAKER, CUE, HYPHEN):
            look += ' fill-opacity=".68"' + f' font-size="{SMALL * EM:.0f}"' * (kind != HYPHEN)
        return look

    def _marks(self, each: Piece, left: float, width: float) -> Iterator[str]:
        kind, _, value, flags, _ = each
        marks, stroke = self.options.marks, f'fill="none" stroke="{self.accent}" stroke-width="8"'
        if DOUBTFUL in flags:
            waves = max(round(width / 20), 1)
            step = width / waves
            yield f'<path d="M{left:.0f} 26q{step / 2:.1f} -14 {step:.1f} 0{f"t{step:.1f} 0" * (waves - 1)}" {stroke}/>'
        if GUESSED in flags:
            yield f'<path d="M{left:.0f} 40h{width:.0f}" stroke="{self.ink}" stroke-width="8" stroke-dasharray="8 10"/>'
        if not self.options.marks_above:
            if kind == STRESS and value == 4:
                yield f'<path d="M{left:.0f} 18h{width:.0f}" {stroke}/>'
        elif kind == REST:
            yield f'<circle cx="{left + 35:.0f}" cy="-125" r="21" {stroke}/>'
        elif kind == BEAT and marks == "asterisks":
            yield f'<path d="M{left + 35:.0f} -150v50m-22 -37l44 24m0 -24l-44 24" {stroke}/>'
        elif kind == BEAT:
            yield f'<circle cx="{left + 35:.0f}" cy="-125" r="25" fill="{self.accent}"/>'
        elif kind == STRESS and value:
            middle, color = left + width / 2, self.accent if value > 2 else self.ink
            faint = ' opacity=".68"' * (value <= 2)
            if marks == "grid":
                crosses = "m-28 -72l28 28m-28 0l28 -28m0 28" * value
                yield f'<path d="M{middle + 14:.0f} -54{crosses}" stroke="{color}" stroke-width="7"{faint}/>'
            else:
                yield f'<circle cx="{middle:.0f}" cy="-128" r="{_RADII[value]}" fill="{color}"{faint}/>'


def _has_marks(line: SetLine) -> bool:
    return any(each[0] in (BEAT, REST) for _, each in line.placed)
