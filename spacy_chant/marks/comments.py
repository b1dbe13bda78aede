"""What the notation's comment lines can say. Any other comment is only kept."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..text.analysis import Analysis
from ..text.in_context import spelt_word
from .extensions import Comments

END_OF_TEXT, NO_BEATS = "# end of text", "# beats = none"
SAY = re.compile(r"#\s*say\s*=(.*)")
_FIELD = re.compile(r"[#;]\s*(\w+)\s*=([^;]*)")


def fields(comments: Comments) -> dict[str, str]:
    """The values in comments such as `# song = rain; verse = 1`. The first of each name counts."""
    found = [field for _, line in comments if _FIELD.match(line) for field in _FIELD.findall(line)]
    return {name: value.strip() for name, value in reversed(found)}


def offsets_of(comments: Comments, wanted: str) -> list[int]:
    return [at for at, line in comments if line.strip() == wanted]


def uses(analysis: Analysis, spellings: Iterable[str]) -> dict[int, str]:
    """Each spelling, such as "HA-ru-ki", on every use of its word."""
    by_letters = {spelt_word(spelling): spelling for spelling in spellings}
    letters = map(spelt_word, map(analysis.text_of, range(analysis.size if by_letters else 0)))
    return {word: by_letters[each] for word, each in enumerate(letters) if each in by_letters}


def respelt_by(analysis: Analysis, comments: Comments) -> Iterator[tuple[int, dict[int, str]]]:
    """The index of each `# say` comment, with the words that it respells: those of its own text."""
    if not any(SAY.match(line) for _, line in comments):
        return
    words_of, n_ends = defaultdict(list), 0
    ends = offsets_of(comments, END_OF_TEXT)
    for word, start in enumerate(analysis.start.tolist()):
        words_of[bisect_right(ends, start), spelt_word(analysis.text_of(word))].append(word)
    for index, (_, line) in enumerate(comments):
        n_ends += line.strip() == END_OF_TEXT
        if found := SAY.match(line):
            spellings = re.findall(r"[^\s,]+", found[1])
            yield index, {word: each for each in spellings for word in words_of[n_ends, spelt_word(each)]}
