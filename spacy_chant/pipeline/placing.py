"""Find the word or syllable that each mark of the notation is on."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..lexicon import fold
from ..text import notation
from ..text.analysis import Analysis
from ..text.notation import Mark, malformed

_NAMES = {notation.REST: "(clap)", notation.SLASH: "/"}


class Placed(NamedTuple):
    sign: str
    word: int
    syllable: int  # counted through the Doc
    line: int


def place(analysis: Analysis, text: str, marks: list[Mark]) -> Iterator[Placed]:
    taken: set[tuple[bool, int]] = set()
    for (position, sign, line), group in groupby(marks):
        count = len(list(group))
        if sign in _NAMES:
            word = int(analysis.end.searchsorted(position, "right")) - 1
            item = min(int(analysis.stream.end.searchsorted(position)), len(analysis.item_stanza) - 1)
            if word < 0 or analysis.item_stanza[analysis.item[word]] != analysis.item_stanza[item]:
                raise malformed(
                    line, f"{_NAMES[sign]} has no word before it. Move it, or write \\{_NAMES[sign]}."
                )
            yield from [Placed(sign, word, analysis.syllables.ends[word] - 1, line)] * count
            continue
        word = _word_at(analysis, text, Mark(position, sign, line))
        syllables = _syllables_at(analysis, text, word, position, sign)
        if count > len(syllables) or (count > 1 and sign != notation.BEAT):
            raise malformed(
                line,
                f"{analysis.text_of(word)!r} has {sign * min(count, 9)} on one syllable. Use one {sign}.",
            )
        for syllable in syllables[:count]:
            key = (sign == notation.BEAT, syllable if sign == notation.BEAT else word)
            if key in taken and sign != notation.BEAT:
                raise malformed(
                    line, f"the stress marks on {analysis.text_of(word)!r} contradict each other."
                )
            # A syllable that is held over a second beat, as in *fi*re, makes that beat a rest.
            yield Placed(notation.REST if key in taken else sign, word, syllable, line)
            taken.add(key)


def _word_at(analysis: Analysis, text: str, mark: Mark) -> int:
    """The word that a mark is in, or is before with only quotes or brackets between."""
    word = int(analysis.end.searchsorted(mark.position, "right"))
    if word == analysis.size or re.search(r"[\w\s]", text[mark.position : analysis.start[word]]):
        near = text[mark.position : mark.position + 12].partition("\n")[0]
        raise malformed(
            mark.line,
            f"{mark.sign} before {near!r} is not on a spoken syllable. "
            f"Put it right before one, or write \\{mark.sign[0]} for the character itself.",
        )
    return word


def _syllables_at(analysis: Analysis, text: str, word: int, position: int, sign: str) -> list[int]:
    """The syllables that a mark could mean, the likeliest first. A numeral's all start in one place."""
    span = np.arange(analysis.syllables.starts[word], analysis.syllables.ends[word])
    starts, position = analysis.syllable_start[span], max(position, analysis.start[word])
    if position > starts[0] or sign == notation.BEAT:
        if position not in starts:
            # Writers break syllables differently, but agree on the vowel that comes next.
            letters = range(position, analysis.end[word])
            position = next((at for at in letters if fold(text[at]) in tuple("aeiouy")), letters[-1])
        span = span[starts == starts[starts <= position][-1]]
    return sorted(span.tolist(), key=lambda at: (2, 0, 1)[analysis.syllable_stress[at]])
