"""Words that are made of a stem and its suffixes or contractions."""

from functools import cache

from .compiled import Dictionary
from .folding import fold
from .pronunciation import Pronunciation, stress_of, written
from .wordlists import mapping, word_class

SIBILANTS = ("S", "Z", "SH", "ZH", "CH", "JH")
VOICELESS = ("P", "T", "K", "F", "TH", "S", "SH", "CH")
INFLECTIONS = ("s", "es", "ed", "ing")


def ending_phones(ending: str, stem_phones: str) -> str:
    """The phones of a suffix or a contraction after this stem."""
    last = stem_phones.rpartition(" ")[2]
    after_vowel = last[-1].isdigit()
    if ending in ("s", "es", "'s"):
        return "IH0 Z" if last in SIBILANTS else "S" if last in VOICELESS else "Z"
    if ending in ("ed", "'d"):
        return "IH0 D" if last in ("T", "D") else "T" if last in VOICELESS else "D"
    phones = mapping("endings")[ending]
    if ending in ("'ll", "'ve", "n't", "'m") and not after_vowel and last != "R":
        return "AH0 " + phones
    if ending == "'re" and not after_vowel:
        return "ER0"
    return phones[2:] if ending == "ly" and last == "L" else phones


def inflected(stem: Pronunciation, ending: str, offset: int) -> Pronunciation:
    """Add an ending of one syllable at most, as typed, that starts at `offset`."""
    phones = ending_phones(fold(ending), stem.phones)
    syllables, starts, stress = stem.syllables, stem.starts, stress_of(phones)
    if stress and not stress_of(stem.phones):  # a vowelless interjection takes the ending's vowel
        phones, stress = phones.replace("0", "1"), ""
    if stress:
        syllables, starts = (*syllables, ending), (*starts, offset)
    else:
        syllables = (*syllables[:-1], syllables[-1] + ending)
    return Pronunciation(syllables, starts, stem.stress + stress, f"{stem.phones} {phones}", stem.guessed)


@cache
def suffixes_by_last_letter() -> dict[str, list[str]]:
    """Suffixes that leave the stem's stress where it is, longest first."""
    groups: dict[str, list[str]] = {}
    for suffix in sorted(word_class("suffixes"), key=len, reverse=True):
        groups.setdefault(suffix[-1], []).append(suffix)
    return groups


def stem_spellings(base: str, suffix: str) -> list[tuple[str, int]]:
    """The words that may be written `base` before a suffix, likeliest first, with the suffix's offset."""
    end = len(base)
    if suffix == "s":
        return [] if base[-1] == "s" else [(base, end)]
    if base[-1] == "i" and suffix[0] != "i":
        return [(base[:-1] + "y", end), (base + "e", end), (base, end)]
    # These lose a syllable of the stem: agreeably, paddling, musically.
    if suffix in ("y", "ing", "er") and base[-1] == "l" and base[-2] not in "aeioulrw":
        return []
    if suffix == "ly" and base.endswith("ical"):
        return []
    if suffix[0] not in "aeiouy":
        return [(base, end)]
    if suffix == "es":
        return [(base, end)] if base.endswith(("s", "x", "z", "ch", "sh", "o")) else []
    if base[-1] == base[-2] and base[-1] not in "aeiou":
        return [(base, end if base[-1] in "lsfz" else end - 1), (base[:-1], end - 1)]
    # After one vowel and one consonant, a stem with no e would have doubled the consonant: hoping, hopping.
    if (base[-2] in "aeiouy" and base[-1] not in "wxy") or base[-1] in "cgsuvz":
        return [(base + "e", end), (base, end)]
    return [(base, end), (base + "e", end)]


def suffixed(word: str, table: Dictionary, depth: int = 2) -> Pronunciation | None:
    """A known stem and up to `depth` suffixes."""
    key = word.lower()
    for suffix in suffixes_by_last_letter().get(key[-1], ()):
        if not key.endswith(suffix) or len(key) - len(suffix) < 3:
            continue
        spellings = stem_spellings(key[: -len(suffix)], suffix)
        for spelling, offset in spellings:
            if stem := table.get(spelling):
                return with_suffix(word, stem, suffix, offset)
        for spelling, offset in spellings if depth > 1 else ():
            if stem := suffixed(spelling, table, depth - 1):
                return with_suffix(word, stem, suffix, offset)
    return None


def with_suffix(word: str, stem: Pronunciation, suffix: str, offset: int) -> Pronunciation | None:
    phones = ending_phones(suffix, stem.phones)
    stress = stress_of(phones)
    if stress and suffix == "s":  # the stem's silent e joins the ending: quich-es
        offset -= 1
    starts = [*stem.starts, offset][: len(stem.starts) + len(stress)]
    if len(stress) > 1:  # the suffix's own break: -a-ble, -i-sm
        starts.append(len(word) - len(suffix) + 1)
    if len(set(starts)) < len(starts) or starts != sorted(starts):
        return None
    guessed = stem.guessed or suffix not in INFLECTIONS
    return written(word, starts, stem.stress + stress, f"{stem.phones} {phones}", guessed)
