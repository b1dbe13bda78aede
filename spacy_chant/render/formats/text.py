"""Text for a terminal, with the marks on lines of their own over the syllables.

The marks are ASCII: a Japanese terminal draws round bullets two columns wide, and they would drift.
"""

from collections.abc import Iterator
from functools import lru_cache

from ..metrics import columns
from ..options import Options
from ..pieces import (
    BEAT,
    CIRCLE,
    CUE,
    DOUBTFUL,
    GUESSED,
    IPA,
    LINK,
    PAD,
    REST,
    SLASH,
    SPEAKER,
    STRESS,
    TIE,
    TONE,
    Piece,
)
from ..schema import View
from ..sheets import LEGEND, ROOM, TITLE, Block, sheets
from ..typeset import SetLine, Typesetter, is_strong, lacking, shown

_BUBBLES = " .oO@"
_FLAGS = {DOUBTFUL: "~", GUESSED: '"', f"{DOUBTFUL} {GUESSED}": "?"}
_BOLD, _DIM, _RED, _STRONG = "1", "2", "31", "1;31"
_STYLES = {REST: _RED, TONE: _STRONG, LINK: _RED, SLASH: _STRONG, SPEAKER: _DIM, CUE: _DIM}

_Stroke = tuple[float, str, str]  # column, text, ANSI style


def write(views: list[View], options: Options) -> str:
    if options.marks == "bold" and not options.ansi:
        options = options._replace(marks="capitals")  # plain text has no bold
    measure = lru_cache(None)(
        lambda each: lacking(each, columns, 1) if each[0] == PAD else columns(shown(each, options))
    )
    setter = Typesetter(measure, gutter=3 if options.bars else 2)
    blocks = [
        "\n".join(_block(block, setter, options))
        for sheet in sheets(views, options)
        for block in sheet.blocks
        if block.role != LEGEND or _needs_legend(options)
    ]
    return "\n".join(block + "\n" for block in blocks if block)


def _needs_legend(options: Options) -> bool:
    return options.marks == "bubbles" or options.flag_doubtful or options.flag_guessed


def _block(block: Block, setter: Typesetter, options: Options) -> Iterator[str]:
    for line in setter.block(block, options.width):
        if block.role == ROOM:
            yield ""
        bars = [(left - 2, "|", _DIM) for left, _, count in line.beats if count == 1 and options.bars]
        if line.shows_counts and options.counts:
            yield _print([(left, str(count), _DIM) for _, left, count in line.beats], options)
        for tier in _marks(line, setter, options):
            yield _print(tier + bars, options)
        words = [
            (
                left,
                TIE if each[0] == LINK else shown(each, options),
                _style(each) or _BOLD * (block.role == TITLE),
            )
            for left, each in line.placed
        ]
        yield _print(words + bars, options)
        if sounds := [(left, each[1], _DIM) for left, each in line.placed if each[0] == IPA]:
            yield _print(sounds, options)
        flagged = [(left, each) for left, each in line.placed if each[3]]
        if flagged:
            under = [(left, _FLAGS[each[3]] * int(setter.measure(each)), _RED) for left, each in flagged]
            yield _print(under, options)


def _style(each: Piece) -> str:
    return _BOLD if is_strong(each) else _STYLES.get(each[0], "")


def _marks(line: SetLine, setter: Typesetter, options: Options) -> list[list[_Stroke]]:
    """The lines of marks over a line of text, from the top."""
    if circles := [
        (left + (setter.measure(each) - 1) // 2, "o@"[each[2]], _STRONG)
        for left, each in line.placed
        if each[0] == CIRCLE
    ]:
        return [circles]
    if not options.marks_above:
        return []
    if options.marks in ("dots", "asterisks"):
        beats = [
            (left, "*" if each[0] == BEAT else "o", _STRONG)
            for left, each in line.placed
            if each[0] in (BEAT, REST)
        ]
        return [beats] if beats else []
    levels = [
        (left + (setter.measure(each) - 1) // 2, each[2], _STRONG if each[2] > 2 else _DIM)
        for left, each in line.placed
        if each[0] == STRESS and each[2]
    ]
    if options.marks == "bubbles":
        return [[(left, _BUBBLES[level], style) for left, level, style in levels]] if levels else []
    tiers = range(max((level for _, level, _ in levels), default=0), 0, -1)
    return [[(left, "x", style) for left, level, style in levels if level >= tier] for tier in tiers]


def _print(strokes: list[_Stroke], options: Options) -> str:
    out, column = [], 0
    for left, text, style in sorted(strokes, key=lambda stroke: stroke[0]):
        if column > left and text[:1] == " ":  # a tie has taken the space
            left, text = left + 1, text[1:]
        out += [" " * (int(left) - column), f"\x1b[{style}m{text}\x1b[0m" if style and options.ansi else text]
        column = max(column, int(left)) + columns(text)
    return "".join(out)
