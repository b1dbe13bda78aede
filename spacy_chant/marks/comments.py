"""What the notation's comment lines can say. Any other comment is only kept."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..errors import PinError
from ..text.analysis import Analysis
from ..text.in_context import names_of, word_for
from .extensions import Comments

END_OF_TEXT, NO_BEATS, TITLE = "# end of text", "# beats = none", "# title"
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
    by_word, found = {word_for(spelling): spelling for spelling in spellings}, {}
    for word in range(analysis.size if by_word else 0):
        if name := next(filter(by_word.__contains__, names_of(analysis.text_of(word))), None):
            found[word] = by_word[name]
    return found


def check_used(spellings: Iterable[str], used: Iterable[str]) -> None:
    """A correction that fits no word is a slip, and the word would be said wrongly without a sign."""
    names = set(map(word_for, used))
    for spelling in spellings:
        if word_for(spelling) not in names:
            raise PinError(
                f"The text has no word that {spelling!r} is for. Keep the word's own letters, like HA-ru-ki, "
                "or name it and give its sounds, like live=/laɪv/."
            )


def spellings_of(line: str) -> list[str]:
    """Those of a `# say` comment. One with sounds or other words can hold spaces, so a comma and a space end it."""
    found = SAY.match(line)
    parts = found[1].split(", ") if found else []
    return [
        each for part in parts for each in ([part.strip()] if "=" in part else re.findall(r"[^\s,]+", part))
    ]


def respelt_by(analysis: Analysis, comments: Comments) -> Iterator[tuple[int, dict[int, str]]]:
    """The index of each `# say` comment, with the words that it respells: those of its own text."""
    if not any(SAY.match(line) for _, line in comments):
        return
    words_of, n_ends = defaultdict(list), 0
    ends = offsets_of(comments, END_OF_TEXT)
    for word, start in enumerate(analysis.start.tolist()):
        for name in names_of(analysis.text_of(word)):
            words_of[bisect_right(ends, start), name].append(word)
    for index, (_, line) in enumerate(comments):
        n_ends += line.strip() == END_OF_TEXT
        if spellings := spellings_of(line):
            yield index, {word: each for each in spellings for word in words_of[n_ends, word_for(each)]}
