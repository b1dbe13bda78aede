"""Where stanzas end, and which lines are titles."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from .layout import Layout
from .signs import NEWLINE, STANZA, WORD_KINDS
from .spelling import LOWER, UPPER
from .tagger import TAG

MAX_SPACED_LINE = 24  # items; longer lines between empty ones are paragraphs
MAX_TITLE = 14  # items
SPACED_LINES = 3  # so many short lines with empty ones between them are one chant, in any text

# A text with none of these is one stanza: an empty line, a numbered heading, a first line with capitals.
_DIVIDED = re.compile(r"nn|[n$]A(?:[9A:][^n$]{0,14}|a9)n|\$A[^n$]{0,12}An")
_LINE = re.compile(r"([^n]+)(n*)(?:[-*~]{3,}(n+))?")  # a rule under it counts as an empty line
_DECORATION = '*"~-'


class TypedLine(NamedTuple):
    first: int
    end: int
    kinds: str
    breaks: int  # after it: 2 for one empty line


def find_stanzas(layout: Layout) -> None:
    kinds, told = layout.kinds, sorted(layout.told_titles)
    texts = {kinds.rindex("$", 0, item + 1) for item in told}
    start = 0
    while found := _DIVIDED.search(kinds, start):
        texts.add(kinds.rindex("$", 0, found.start() + 1))
        start = kinds.index("$", found.end())
    for before in texts:
        matches = _LINE.finditer(kinds, before + 1, kinds.index("$", before + 1))
        lines = [
            TypedLine(
                line.start() - 1,
                line.end(1) - 1,
                line[1],
                max(len(line[2]), len(line[3] or "") + bool(line[3])),
            )
            for line in matches
        ]
        if lines:
            lines[-1] = lines[-1]._replace(breaks=3)
            _divide(layout, lines, _titles(layout, lines))


def _divide(layout: Layout, lines: list[TypedLine], titles: list[bool]) -> None:
    """An empty line ends a stanza, except among short lines that all have one."""
    opens = [True, *(line.breaks > 1 or is_title for line, is_title in zip(lines, titles))]
    is_spaced = [
        not is_title and opened and line.breaks > 1 and len(line.kinds) <= MAX_SPACED_LINE
        for line, is_title, opened in zip(lines, titles, opens)
    ]
    least = 2 if sum(is_spaced) + sum(titles) == len(lines) else SPACED_LINES
    runs_on: set[int] = set()
    for spaced, group in groupby(range(len(lines)), is_spaced.__getitem__):
        if len(run := list(group)) >= least and spaced:
            runs_on.update(index for index in run[:-1] if lines[index].breaks == 2)
    for index, line in enumerate(lines):
        layout.title[line.first : line.end] = titles[index]
        if index + 1 < len(lines) and (titles[index + 1] or (opens[index + 1] and index not in runs_on)):
            layout.signs[line.end] |= STANZA | NEWLINE


def _titles(layout: Layout, lines: list[TypedLine]) -> list[bool]:
    short = [
        tuple(layout.texts(line.first, line.end)) if len(line.kinds) <= MAX_TITLE else () for line in lines
    ]
    titles: list[bool] = []
    uses, is_top, plain_titles = Counter(short), True, False
    for index, line in enumerate(lines):
        opens = index == 0 or lines[index - 1].breaks > 1 or titles[-1]
        is_title = False
        if opens and short[index] and index + 1 < len(lines):
            follows_space = index > 0 and lines[index - 1].breaks > 2
            may_be_plain = is_top or ((plain_titles or follows_space) and uses[short[index]] == 1)
            is_title = _is_heading(layout, line) or _looks_like_title(
                layout, line, lines[index + 1], is_top, may_be_plain
            )
        if not is_title and line.first in layout.told_titles:
            is_title = True
            layout.unguessed_titles.add(line.first)
        titles.append(is_title)
        plain_titles |= is_title and is_top and not _has_title_case(layout, line)
        is_top &= is_title
    return titles


def _is_heading(layout: Layout, line: TypedLine) -> bool:
    """ "Lesson 5: My Family", "Chapter 3", "Title: Rain"."""
    if (
        not layout.within("heading", line.first, line.first + 1)[0]
        or line.kinds[0] == "a"
        or line.kinds[-1] in ".,;"
    ):
        return False
    if layout.texts(line.first + 1, line.first + 2) == ["#"]:
        return True
    is_numbered = line.kinds[1:2] == "9" or layout.within("number", line.first + 1, line.first + 2).any()
    if is_numbered:
        return line.kinds[2:3] in ("", ":", "-", ".", "A", "P", "(") and bool(layout.spoken[line.first])
    return line.kinds[1:2] == ":" and layout.texts(line.first, line.first + 1) == ["title"]


def _has_title_case(layout: Layout, line: TypedLine) -> bool:
    """All but the small words have capitals, and not only because they are names."""
    shapes, usual = (layout.column(name, line.first, line.end) for name in ("shape", "usual"))
    words = [at for at, kind in enumerate(line.kinds) if kind in WORD_KINDS]
    lower = [at for at in words if shapes[at] == LOWER]
    are_small = all(
        usual[at] > TAG["UH"] + 1 or layout.within("be", line.first + at, line.first + at + 1)[0]
        for at in lower
    )
    return (
        bool(words)
        and are_small
        and not {words[0], words[-1]} & set(lower)
        and (len(words) == 1 or any(line.kinds[at] in "Ac" for at in words[1:]))
    )


def _looks_like_title(
    layout: Layout, line: TypedLine, below: TypedLine, is_top: bool, may_be_plain: bool
) -> bool:
    """is_top: no speech stands above it. may_be_plain: a line with no capitals could be a title here."""
    kinds = line.kinds.strip(_DECORATION)
    n_words, n_below = (sum(kind in WORD_KINDS for kind in each.kinds) for each in (line, below))
    if not n_words or kinds[-1] in ".,;:" or layout.spoken[line.first : line.end].sum() < n_words:
        return False
    is_loud = bool((layout.column("shape", line.first, line.end) & UPPER).any())
    stands_out = (
        _has_title_case(layout, line) and "a" in below.kinds and (is_top or not is_loud or below.breaks == 1)
    )
    if line.breaks == 1:
        return is_top and stands_out and n_words > 1 and kinds[-1] == "A" and n_below >= 2 * n_words
    above_prose = len(below.kinds) > (2 if is_top and below.kinds[-1] == "." else 3) * len(kinds) + 2
    heads_block = below.breaks == 1 or line.breaks > 2
    if kinds[-1] == "!":  # or a question mark
        is_question = "?" in layout.texts(line.first, line.end)
        is_quoted = line.kinds[0] == '"'
        return (stands_out and n_words > 1 and not is_quoted) or (is_top and is_question and heads_block)
    if stands_out and (n_words > 1 or heads_block or (is_top and n_below > 2) or below.kinds[-1] in ".!,"):
        return True
    return (heads_block and may_be_plain) or (above_prose and kinds[-1] in WORD_KINDS)
