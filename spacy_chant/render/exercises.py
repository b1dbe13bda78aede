"""Sort the words of a text by their stress pattern."""

from collections import defaultdict
from collections.abc import Iterator

from ..errors import ChantError
from ..lexicon.pronunciation import stress_of
from .pieces import harmless
from .schema import View

STRONG, WEAK = "●", "•"
MOST_PATTERNS, MOST_WORDS = 5, 5  # of each
LONGEST = 4  # syllables


def words_by_pattern(view: View) -> dict[str, list[str]]:
    """The commonest patterns of two syllables or more, each with some words. Guesses and numerals are left out."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    patterns_of = defaultdict(set)
    for written, pattern in _candidates(view):
        found[pattern].setdefault(
            written.lower(), written if written.lower() not in view["text"] else written.lower()
        )
        patterns_of[written.lower()].add(pattern)
    clear = {
        pattern: [word for key, word in words.items() if len(patterns_of[key]) == 1][:MOST_WORDS]
        for pattern, words in found.items()
    }
    chosen = sorted(filter(clear.get, clear), key=lambda pattern: -len(found[pattern]))[:MOST_PATTERNS]
    if len(chosen) < 2:
        raise ChantError(
            "To sort words by stress, the text needs longer words with two different stress patterns."
        )
    return {
        pattern: clear[pattern]
        for pattern in sorted(chosen, key=lambda each: (len(each), each.index(STRONG)))
    }


def _candidates(view: View) -> Iterator[tuple[str, str]]:
    for word in (word for stanza in view["stanzas"] for line in stanza["lines"] for word in line["words"]):
        written = "".join(syllable["text"] for syllable in word["syllables"])
        digits = stress_of(word["phones"])
        is_plain = (
            written.isalpha()
            and not written.isupper()
            and written == view["text"][word["start"] : word["end"]]
        )
        if is_plain and not word["guessed"] and 1 < len(digits) <= LONGEST and "1" in digits:
            yield harmless(written), " ".join(STRONG if digit == "1" else WEAK for digit in digits)
