"""How a word is said beside its neighbours, by the patterns in contexts.tsv."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ..lazy import lazy
from .expansions import Expander
from .folding import plain
from .wordlists import mapping, rows

# When a word is worth a look. Most uses of "a", "I", "in" and "-" are not, and the caller can tell in bulk.
ALWAYS, NEAR_NUMBER, LIKE_A_LETTER, AFTER_NAME, SPELLED = 1, 2, 4, 8, 16
_OCCASIONS = {
    "always": ALWAYS,
    "number": NEAR_NUMBER,
    "letter": LIKE_A_LETTER,
    "name": AFTER_NAME,
    "spelled": SPELLED,
}
OPEN, CLOSE, EDGE = "«", "»", "¶"
USUAL = "="
_FLAGS = re.IGNORECASE | re.ASCII
_EXPANDER = Expander()
_AS_SEEN = str.maketrans(dict.fromkeys(f"“”″{OPEN}{CLOSE}", '"') | {EDGE: "#"})


class Saying(NamedTuple):
    said: str  # as `said_as` takes it
    takes_dot: bool  # the full stop after the word is an abbreviation's


class Rule:
    """Patterns are compiled when first needed, since most texts need few."""

    def __init__(self, occasion: str, pattern: str, said: str) -> None:
        self.occasion, self.said = _OCCASIONS[occasion], said
        self._before, _, rest = _filled(pattern).partition(OPEN)
        self.word, _, self._after = rest.rpartition(CLOSE)

    @lazy
    def _whole(self) -> re.Pattern[str]:
        return re.compile(f"{self._before}{OPEN}(?:{self.word}){CLOSE}{self._after}", _FLAGS)

    @lazy
    def _ahead(self) -> re.Pattern[str]:
        return re.compile(self._after, _FLAGS)

    @lazy
    def is_for(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self.word}){CLOSE}", _FLAGS)

    def saying(self, word: str, window: str, end: int) -> Saying | None:
        """end: where the word's neighbours go on. They are tried first, since that needs no search."""
        if match := self._ahead.match(window, end) and self._whole.search(window):
            said = _EXPANDER.format(self.said, word, *match.groups())
            return Saying(said, bool(match.groupdict().get("dot")))
        return None


@cache
def _parts() -> dict[str, str]:
    units = sorted((unit for unit in mapping("units") if unit.isalpha()), key=len, reverse=True)
    parts = {"unit": rf"(?:{'|'.join(units)})\b"}
    for name, pattern in rows("context_parts"):
        parts[name] = _with_parts(pattern, parts)
    return parts


def _with_parts(pattern: str, parts: dict[str, str]) -> str:
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{parts[name[1]]})", pattern)


def _filled(pattern: str) -> str:
    """A space stands for any one space or line break, as that is all that a window has between words."""
    return _with_parts(pattern.replace("[ -]", r"[\s-]").replace("[- ]", r"[\s-]"), _parts()).replace(
        " ", r"\s"
    )


@cache
def _rules() -> list[Rule]:
    return [Rule(*row) for row in rows("contexts")]


@lru_cache(maxsize=4096)
def rules_for(word: str) -> tuple[Rule, ...]:
    return tuple(rule for rule in _rules() if rule.is_for.match(word + CLOSE))


@cache
def _sieve() -> tuple[re.Pattern[str], frozenset[str]]:
    """A pattern for any rule's word, and the long plain words in it."""
    patterns = "|".join(dict.fromkeys(rule.word for rule in _rules()))
    return re.compile(f"(?:{patterns}){CLOSE}", _FLAGS), frozenset(re.findall("[a-z]{5,}", patterns.lower()))


def occasions_of(words: Sequence[str]) -> list[int]:
    """For each word, the bits of the occasions on which its neighbours matter."""
    (pattern, long_words), found = _sieve(), [0] * len(words)
    for at, word in enumerate(words):
        is_plain = len(word) > 5 and word.isalpha() and not word.isupper() and word.lower() not in long_words
        if not is_plain and pattern.match((seen := as_seen(word)) + CLOSE):
            found[at] = reduce(or_, (rule.occasion for rule in rules_for(seen)), 0)
    return found


def as_seen(text: str) -> str:
    """An item as the patterns see it: in its plain form, though a minus sign and a dash keep theirs."""
    return text if text.isascii() or text in "−–" else plain(text.translate(_AS_SEEN))


def saying_in(word: str, window: str, occasions: int) -> Saying | None:
    """window: the word between OPEN and CLOSE, among its neighbours."""
    end = window.index(CLOSE) + 1
    for rule in rules_for(word):
        if rule.occasion & occasions and (found := rule.saying(word, window, end)):
            return None if found.said == USUAL else found
    return None
