"""Running text in Word: paragraphs that flow, or fixed lines under marks that tab stops hold in place."""

from collections.abc import Iterator

from ...options import Options
from ...pieces import BEAT, CIRCLE, IPA, LINK, PAD, REST, SLASH, TEXT, TONE, Piece, piece
from ...sheets import Block
from ...typeset import IPA_SIZE, SetLine, Typesetter, trimmed
from .markup import MARKS, TAB, TWIPS, halves, mark, paragraph, run, runs, sounds, spacing

_SLACK = 0.96  # of the width, so that a slightly wider font doesn't wrap a line away from its marks
_MAX_LINE = 50  # em; Word allows a line 64 tab stops
_MAX_INDENT = 8  # em
_MAX_KEPT = 8  # lines of a verse that are kept on one page


def flowing(block: Block, setter: Typesetter, size: float) -> Iterator[str]:
    indent = min(max((setter.width(line.head) for line in block.lines), default=0), _MAX_INDENT)
    twips = round((indent + 0.6) * size * TWIPS)
    layout = f'<w:ind w:left="{twips}" w:hanging="{twips}"/>' if indent else ""
    for line in block.lines:
        keep = "<w:keepNext/>" * (len(block.lines) <= _MAX_KEPT and line is not block.lines[-1])
        body: list[Piece] = []
        for each in line.body + line.tail:
            body += [piece(TEXT, "\xa0"), each] if each[0] == SLASH else [each]
        head = runs(trimmed(line.head), size) + TAB if indent else ""
        yield paragraph(block.role, head + runs(trimmed(body), size, block.zoom != 1), keep + layout)
        yield from filter(None, [sounds(body, size, f'<w:ind w:left="{twips}"/>' * bool(indent))])


def marked_lines(
    block: Block, setter: Typesetter, width: float, size: float, options: Options
) -> Iterator[str]:
    for line in setter.block(block, min(_SLACK * width / size, _MAX_LINE)):
        yield from _marks_over(line, setter, size, options)
        yield _line(line, block, setter, size)
        if under := [(left, each[1]) for left, each in line.placed if each[0] == IPA]:
            content = "".join(
                TAB * (left > 0) + run(ipa, "Faint", halves(IPA_SIZE * size)) for left, ipa in under
            )
            yield paragraph(MARKS, content, _stops("left", [left for left, _ in under if left > 0], size))


def _stops(kind: str, positions: list[float], size: float) -> str:
    stops = "".join(f'<w:tab w:val="{kind}" w:pos="{at * size * TWIPS:.0f}"/>' for at in positions)
    return stops and f"<w:tabs>{stops}</w:tabs>"


def _line(line: SetLine, block: Block, setter: Typesetter, size: float) -> str:
    """A word follows a space where that brings it to its place, and otherwise a tab."""
    stops, right, is_loose = [], 0.0, False
    fields: list[list[Piece]] = [[]]
    for left, each in line.placed:
        if abs(left - right - setter.space) < 0.001 and not is_loose:
            fields[-1].append(piece(TEXT, " "))
        elif left > right + 0.001:
            stops.append(left)
            fields.append([])
        fields[-1].append(each)
        # Arrows and ties are as wide as some other font makes them, so the next word needs a tab stop.
        is_loose = any(other[0] in (TONE, LINK, PAD) for other in fields[-1])
        right = left + setter.measure(each)
    return paragraph(
        block.role,
        TAB.join(runs(field, size, block.zoom != 1) for field in fields),
        _stops("left", stops, size),
    )


def _marks_over(line: SetLine, setter: Typesetter, size: float, options: Options) -> Iterator[str]:
    marked = [(left, each) for left, each in line.placed if each[0] in (BEAT, REST, CIRCLE) or each[2]]
    if not marked or not (options.marks_above or marked[0][1][0] == CIRCLE):
        yield paragraph(MARKS, "", spacing(0.4 * size))
        return
    top = max(each[2] for _, each in marked) if options.marks == "grid" and marked[0][1][0] != CIRCLE else 0
    for tier in range(top, 0, -1) if top else [0]:
        tall = [(left, each) for left, each in marked if each[2] >= tier]
        stops = _stops("center", [left + setter.measure(each) / 2 for left, each in tall], size)
        height = spacing(0.52 * size, 0.3 * size * (tier == top)) if top else spacing(1.3 * size)
        yield paragraph(
            MARKS, "".join(TAB + mark(each, size, options.marks) for _, each in tall), stops + height
        )
