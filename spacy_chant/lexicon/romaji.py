"""Japanese words in Hepburn or Kunrei spelling, as an English speaker says them."""

import re

from .pronunciation import Pronunciation, stress_of, written
from .wordlists import mapping

ONSET = r"(?:[kgnhbpmr]y|sh|ch|ts|f(?=u)|w(?=a)|y(?=[auo])|[kgsztdnhbpmrj])"
VOWEL = r"(?:ai|ei|ou|oo|uu|ii|oh(?![aeiou])|[aeiou])"
CODA = r"(?:n(?![aeiouy])|m(?=[bp])|k(?=k)|s(?=s)|t(?=t|ch)|p(?=p))"
SYLLABLE = re.compile(f"({ONSET}?)({VOWEL})({CODA}?)")
WORD = re.compile(f"(?:{ONSET}?[aeiou](?:h(?![aeiou]))?{CODA}?)+")
# Many English words could be romaji too, so one that ends in e or n needs a spelling that English lacks.
UN_ENGLISH = re.compile(r"tsu|[kr]y[aou]|uu|ae|yu|[aiu]y[ao]|k[ou]|ka(?!.e$)|.ka|z[au]|^.*shi|suke$")
EUROPEAN = re.compile(r"e[aeu]|oo|i[aeo]n?$|ie[rn]|gu[aei]")


def romaji(word: str) -> Pronunciation | None:
    """Every vowel is said, and the main stress is on the last syllable but one."""
    key = word.lower()
    if key[-1] not in "aeioun" or not WORD.fullmatch(key) or EUROPEAN.search(key):
        return None
    if key[-1] in "en" and not UN_ENGLISH.search(key):
        return None
    syllables = list(SYLLABLE.finditer(key))
    if "".join(syllable[0] for syllable in syllables) != key:
        return None
    main = max(len(syllables) - 2, 0)
    sounds, phones = mapping("romaji"), []
    for index, syllable in enumerate(syllables):
        onset, vowel, coda = syllable.groups()
        stress = "1" if index == main else "2" if index < main and (main - index) % 2 == 0 else "0"
        # The first half of a double consonant isn't said in English.
        phones += [sounds.get(onset), sounds[vowel] + stress, coda in ("n", "m") and sounds[coda]]
    said = " ".join(phone for phone in phones if phone)
    return written(word, [syllable.start() for syllable in syllables], stress_of(said), said, True)
