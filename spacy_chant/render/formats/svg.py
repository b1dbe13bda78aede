"""One picture, no wider than the paper, with its text kept as text."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape

import numpy as np

from ..metrics import ems
from ..options import INK, MARGIN, MARK_COLOR, PAPER, PITCH_COLOR, Options
from ..pieces import (
    BEAT,
    CIRCLE,
    CUE,
    DOUBTFUL,
    GUESSED,
    HYPHEN,
    IPA,
    LINK,
    PITCH,
    REST,
    SLASH,
    SPEAKER,
    STRESS,
    TONE,
    Piece,
)
from ..schema import View
from ..sheets import CIRCLES, HEADING, KEY, LEGEND, ROOM, TITLE, Block, document_title, sheets
from ..typeset import ARROW, IPA_SIZE, SMALL, SetLine, Typesetter, em_width, is_bold, pitch_stretches, shown

# Each block is drawn at this type size and then scaled, so that whole numbers place things finely enough.
EM = 100
_PADDING = 18  # points
_GUTTER = 1.1 * EM
_SMALLEST = 0.6  # a chant shrinks this far to keep its columns
_HEADROOM = {"bubbles": 1.25 * EM, "grid": 2.1 * EM, "bold": 0.3 * EM, "capitals": 0.3 * EM}
_PITCH_ROOM, _SEMITONE = 1.3 * EM, 0.09 * EM
_ARROWS = {"↘": "-68l58 58m-34 0h34v-34", "↗": "-10l58 -58m-34 0h34v34"}
_RADII = (0, 7, 18, 27, 38)  # of each level's bubble
_DOT_X = 35  # from a beat's left edge
_FAINT = ' opacity=".68"'
_COUNT = f'font-size="70" font-weight="bold" text-anchor="middle"{_FAINT}'
_BOLD_ROLES = (TITLE, HEADING, KEY)


def write(views: list[View], options: Options) -> str:
    painter, width, gap = _Painter(options), options.page_size[0] - 2 * MARGIN, 0.8 * options.size
    out, top = [], float(_PADDING)
    for number, sheet in enumerate(sheets(views, options)):
        top += 3 * gap * bool(number)
        for block in sheet.blocks:
            scale = options.size * block.scale / EM
            if block.rows:
                needed = painter.setter.edges(block.rows, 0)[-1] + 1
                scale = min(scale, max(width / abs(needed), scale * _SMALLEST))
            shapes, height = painter.block(block, width / scale, scale)
            out += [f'<g transform="translate({_PADDING} {top:.1f}) scale({scale:.5f})">', *shapes, "</g>"]
            top += height * scale + gap
    width, height = round(painter.widest + 2 * _PADDING), round(top + _PADDING - gap * bool(out))
    font = f"'{options.font}', " * bool(options.font) + "Arial, Helvetica, 'Liberation Sans', sans-serif"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" xml:lang="en" font-family="{font}" font-size="{EM}" '
        f'fill="{painter.ink}" text-rendering="geometricPrecision" style="font-kerning:none">',
        f"<title>{escape(document_title(views, options))}</title>",
        f'<rect width="100%" height="100%" fill="{options.bg or PAPER}"/>',
        *out,
        "</svg>\n",
    ])  # fmt: skip


class _Painter:
    def __init__(self, options: Options) -> None:
        self.options, self.ink, self.accent = options, options.color or INK, options.mark_color or MARK_COLOR
        self.widest = 0.0  # points, of all that is drawn so far
        measure = lru_cache(None)(lambda each: EM * em_width(each, options))
        self.setter = Typesetter(measure, _GUTTER, word_spacing=1.3)
        self.setters = dict.fromkeys(_BOLD_ROLES, Typesetter(lambda each: EM * ems(each[1], True), _GUTTER))
        self.setters[ROOM] = self.setters[CIRCLES] = Typesetter(measure, _GUTTER, word_spacing=2.2)

    def block(self, block: Block, width: float, scale: float) -> tuple[list[str], float]:
        """A block's shapes, and its height."""
        options, setter = self.options, self.setters.get(block.role, self.setter)
        shapes, bottom = [], 1.1 * EM * (block.role == LEGEND)
        for line in setter.block(block, width):
            counted = line.shows_counts and options.counts
            has_marks = any(each[0] in (BEAT, REST, STRESS) for _, each in line.placed)
            headroom = 1.3 * EM if block.role == ROOM else _HEADROOM.get(options.marks, 1.1 * EM) * has_marks
            kinds = {each[0] for _, each in line.placed}
            headroom = 1.1 * EM if CIRCLE in kinds else headroom
            pitch, headroom = self._pitch(line, setter, headroom), headroom + _PITCH_ROOM * (PITCH in kinds)
            rise = round(EM + headroom + EM * counted)  # from the baseline to the line above
            shapes.append(f'<g transform="translate(0 {bottom + rise:.0f})">')
            for side, left, count in line.beats:
                if counted:
                    shapes.append(f'<text x="{left + _DOT_X:.0f}" y="{EM - rise}" {_COUNT}>{count}</text>')
                if count == 1 and options.bars:
                    shapes.append(self._rule(f"M{side - _GUTTER / 2:.0f} {-rise}V45"))
            shapes.append("".join(self._line(line, setter, block.role in _BOLD_ROLES)) + pitch + "</g>")
            bottom += rise + 45 + EM * (IPA in kinds)
            for left, last in line.placed[-1:]:
                self.widest = max(self.widest, (left + setter.measure(last)) * scale)
        if block.role == LEGEND:
            shapes.append(self._rule(f"M0 {0.8 * EM:.0f}H{self.widest / scale:.0f}"))
        return shapes, bottom

    def _pitch(self, line: SetLine, setter: Typesetter, headroom: float) -> str:
        path, middle = "", EM + headroom + 0.35 * _PITCH_ROOM
        for heights, first, end in pitch_stretches([each for _, each in line.placed]):
            left, last = line.placed[end - 1]
            right = (
                line.placed[end][0]
                if end < len(line.placed) and line.placed[end][1][0] == PITCH
                else left + setter.measure(last)
            )
            places = np.linspace(line.placed[first][0], right, len(heights))
            path += "M" + " ".join(
                f"{x:.0f} {-middle - _SEMITONE * height:.0f}" for x, height in zip(places, heights)
            )
        return path and self._stroke(path, PITCH_COLOR, ' stroke-linecap="round" stroke-linejoin="round"')

    def _rule(self, path: str) -> str:
        return f'<path d="{path}" stroke="{self.ink}" stroke-width="6" opacity=".32"/>'

    def _line(self, line: SetLine, setter: Typesetter, bold: bool) -> Iterator[str]:
        marks: list[str] = []
        right = 0.0
        yield '<text xml:space="preserve"' + ' font-weight="bold"' * bold + ">"
        for left, each in line.placed:
            # A real space between words, for whoever copies or hears the text.
            space, width = " " * (0 < right < left - 1), setter.measure(each)
            right = left + width
            # Another font has other widths, and is fitted to Arial's.
            fit = f' textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs"' if self.options.font else ""
            text = "" if each[0] == TONE else escape(shown(each, self.options), False)
            yield space + f'<tspan x="{left:.0f}"{fit}{self._look(each)}>{text}</tspan>' * bool(text)
            marks.append(self._mark(each, left, width))
            if each[3]:
                marks += self._flags(each[3], left, width)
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

    def _stroke(self, path: str, color: str, more: str = "") -> str:
        return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="8"{more}/>'

    def _mark(self, each: Piece, left: float, width: float) -> str:
        kind, level, accent = each[0], each[2], self.accent
        if kind == TONE:  # drawn, since fonts' arrows differ in width
            arrows = (
                f"M{left + 14 + EM * ARROW * at:.0f} {_ARROWS[arrow]}" for at, arrow in enumerate(each[1])
            )
            return self._stroke("".join(arrows), accent, f' role="img" aria-label="{each[1]}"')
        if kind == LINK:
            return self._stroke(f"M{left - 14:.0f} 14q32 26 64 0", accent)
        if kind == IPA:
            return f'<text x="{left:.0f}" y="{EM + 5}" font-size="{IPA_SIZE * EM:.0f}"{_FAINT}>{escape(each[1])}</text>'
        if kind == CIRCLE:
            paint = f'fill="{accent if level else "none"}" stroke="{self.ink}" stroke-width="4"'
            return f'<circle cx="{left + width / 2:.0f}" cy="-125" r="{min(max(width / 2, 22), 32):.0f}" {paint}/>'
        if not self.options.marks_above:
            return self._stroke(f"M{left:.0f} 18h{width:.0f}", accent) * (kind == STRESS and level == 4)
        if kind == BEAT and self.options.marks == "asterisks":
            return self._stroke(f"M{left + _DOT_X:.0f} -150v50m-22 -37l44 24m0 -24l-44 24", accent)
        if kind in (BEAT, REST):
            paint = f'fill="{accent if kind == BEAT else "none"}" stroke="{accent}" stroke-width="8"'
            return f'<circle cx="{left + _DOT_X:.0f}" cy="-125" r="21" {paint}/>'
        if kind != STRESS or not level:
            return ""
        middle, color, faint = left + width / 2, accent if level > 2 else self.ink, _FAINT * (level <= 2)
        if self.options.marks == "grid":
            crosses = "m-28 -70l28 28m-28 0l28 -28m0 28" * level
            return self._stroke(f"M{middle + 14:.0f} -54{crosses}", color, faint)
        paint = f'fill="none" stroke="{color}" stroke-width="6"' if level == 2 else f'fill="{color}"'
        return f'<circle cx="{middle:.0f}" cy="-128" r="{_RADII[level]}" {paint}/>'

    def _flags(self, flags: str, left: float, width: float) -> Iterator[str]:
        if DOUBTFUL in flags:
            waves = max(round(width / 20), 1)
            step = width / waves
            first, following = f"q{step / 2:.1f} -14 {step:.1f} 0", f"t{step:.1f} 0"
            yield self._stroke(f"M{left:.0f} 26{first}{following * (waves - 1)}", self.accent)
        if GUESSED in flags:
            yield self._stroke(f"M{left:.0f} 40h{width:.0f}", self.ink, ' stroke-dasharray="8 10"')
