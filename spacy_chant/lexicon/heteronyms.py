"""Words whose pronunciation depends on their part of speech."""

from collections.abc import Sequence
from functools import cache
from unicodedata import normalize

from .compiled import shipped_dictionary
from .folding import plain
from .pronunciation import Pronunciation, as_typed, written
from .reader import LONGEST_WORD
from .spoken import spelled
from .wordlists import word_class


def variants(word: str) -> dict[str, Pronunciation]:
    """The Penn tags under which `word` isn't said as `pronounce` says it, and how it is said then."""
    if len(word) > LONGEST_WORD:
        return {}
    text = plain(word)
    if text in initialisms():
        return dict.fromkeys(("NNP", "NNPS"), as_typed(spelled(text), word))
    readings = shipped_dictionary().heteronyms.get(text.lower())
    if not readings or "é" in normalize("NFC", word.lower()):  # the accent has settled it: résumé
        return {}
    found: dict[str, Pronunciation] = {}
    for tags, entry in readings:
        sound = written(text, *entry)
        found.update(dict.fromkeys(tags, sound if text == word else as_typed(sound, word)))
    return found


def varying(words: Sequence[str]) -> list[bool]:
    """Whether each word has variants. It is quicker than asking for them."""
    heteronyms, capitals = shipped_dictionary().heteronyms, initialisms()
    return [
        word.lower() in heteronyms or word in capitals if word.isascii() else bool(variants(word))
        for word in words
    ]


@cache
def initialisms() -> frozenset[str]:
    """Capitals that spell an ordinary word."""
    return frozenset(word_class("initialisms"))
