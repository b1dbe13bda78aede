"""Words whose accents change how they are said."""

from functools import cache
from itertools import accumulate
from unicodedata import normalize

from .morphology import inflected
from .pronunciation import Pronunciation, stress_of, written
from .wordlists import rows


@cache
def _listed() -> dict[str, tuple[list[int], str]]:
    return {
        parts.replace("-", ""): ([0, *accumulate(map(len, parts.split("-")[:-1]))], phones)
        for parts, phones in rows("loanwords")
    }


def accented(sound: Pronunciation, text: str, word: str) -> Pronunciation:
    """How `word` is said, where `sound` is that of `text`, its letters without their accents."""
    key = normalize("NFC", word.lower()).replace("’", "'")
    for ending in ("", "s", "'s", "d", "ed", "ing"):
        stem = key.removesuffix(ending)
        if stem in _listed() and len(key) == len(text):
            starts, phones = _listed()[stem]
            found = written(text[: len(stem)], starts, stress_of(phones), phones)
            return _with_ending(found, text[len(stem) :]) if ending else found
    return _last_e_said(sound, text, key)


def _with_ending(stem: Pronunciation, ending: str) -> Pronunciation:
    if ending.lower() == "d":  # puréed
        return stem._replace(
            syllables=(*stem.syllables[:-1], stem.syllables[-1] + ending), phones=f"{stem.phones} D"
        )
    return inflected(stem, ending, sum(map(len, stem.syllables)))


def _last_e_said(sound: Pronunciation, text: str, key: str) -> Pronunciation:
    """An accent on a last e that would be silent makes it a syllable: French takes the stress, and blessèd doesn't."""
    stem, _, last = sound.phones.rpartition(" ")
    if "".join(sound.syllables) != text or "1" not in sound.phones or sound.starts[-1] >= len(text) - 2:
        return sound
    if key.endswith("é") and last.isalpha():
        phones = f"{sound.phones.replace('1', '2')} EY1"
    elif key.endswith("èd") and last in ("T", "D") and not stem.endswith("0"):
        phones = f"{stem} IH0 D"
    else:
        return sound
    return written(text, (*sound.starts, len(text) - 2), stress_of(phones), phones, sound.guessed)
