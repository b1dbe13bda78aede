"""From CMU's variants to the entries of the table."""

import re
from typing import NamedTuple

from spacy_chant.lexicon.breaks import syllable_starts
from spacy_chant.lexicon.compiled import Entry, Heteronyms
from spacy_chant.lexicon.pronunciation import stress_of
from spacy_chant.lexicon.wordlists import mapping

from .dictionary_alignment import align
from .dictionary_heteronyms import heteronym_readings
from .dictionary_morphemes import Morphemes
from .dictionary_source import choose, letter_sounds

# Letters that CMU gives a syllable of their own in some words and not in others. In a chant they have none.
FIRE = re.compile(r"(?<=[iyu])r(?![aoiuy])")
TREMBLING = re.compile(r"(?<=[^aeiouy])l(?=ing|er|y)")
MUSICALLY = re.compile(r"(?<=ic)a(?=lly)")
# CMU gives some first and last vowels a secondary stress that they don't have: decide, thirty, potato.
WEAK_PREFIX = re.compile(r"[bdr]?e|pre|i[lmnr]|[dm]is")
WEAK_ENDING = re.compile(r"(?<=[^aeiou])(?:[yioa]|ey|ie)(?:'?s|es)?$")


class Compiled(NamedTuple):
    entries: dict[str, Entry]
    heteronyms: Heteronyms
    aligned: dict[str, list[str]]
    """The phones of each letter, for the words that aren't spelled out."""


def compile_entries(variants: dict[str, list[str]]) -> Compiled:
    chosen = choose(variants)
    readings = heteronym_readings(chosen)
    chosen.update({word: next(iter(options)) for word, options in readings.items()})
    entries, aligned = {}, {}
    for word, phones in chosen.items():
        if len(word) > 1 and (names := letter_sounds(word, phones)):
            # The name of w has more syllables than letters, which an entry can't hold.
            if "w" not in word:
                starts = [at for at, name in enumerate(names) if stress_of(name)]
                entries[word] = entry(names, tuple(starts))
        elif sounds := align(word, phones):
            aligned[word] = as_chanted(word, sounds)
        elif len(stress_of(phones)) == 1:
            entries[word] = entry([phones], (0,))
    morphemes = Morphemes(aligned).offsets
    for word, sounds in aligned.items():
        entries[word] = entry(sounds, syllable_starts(word, sounds, morphemes[word]))

    heteronyms: dict[str, list[tuple[list[str], Entry]]] = {}
    for word, options in readings.items():
        for phones, tags in list(options.items())[1:]:
            sounds = align(word, phones) or [phones]
            other = entry(sounds, syllable_starts(word, sounds, morphemes[word]))
            heteronyms.setdefault(word, []).append((tags, other))
    return Compiled(dict(sorted(entries.items())), heteronyms, aligned)


def entry(sounds: list[str], starts: tuple[int, ...]) -> Entry:
    phones = " ".join(filter(None, sounds))
    return Entry(starts, stress_of(phones), phones)


def as_chanted(word: str, sounds: list[str]) -> list[str]:
    for match in FIRE.finditer(word):
        at = match.start()
        before = " ".join(sounds[:at]).removesuffix("ER0").split()
        if before and before[-1][:2] in ("AY", "AW") and not word.startswith("er", at + 1):
            for place in range(at - word.startswith("our", at - 2), min(at + 2, len(word))):
                if sounds[place] == "ER0":
                    sounds[place], sounds[at] = "", "R"
    for match in TREMBLING.finditer(word):
        sounds[match.start()] = sounds[match.start()].removeprefix("AH0 ")
    for match in MUSICALLY.finditer(word):
        sounds[match.start()] = sounds[match.start()].replace("AH0", "")
    is_prefixed = WEAK_PREFIX.match(word) and word not in mapping("corrections")
    if is_prefixed and "IH2" in sounds[:3] and stress_of("".join(sounds)).startswith("21"):
        sounds[sounds.index("IH2")] = "IH0"
    if ending := WEAK_ENDING.search(word):
        at = ending.start()
        follows_main = stress_of("".join(sounds[:at])).endswith("1")
        if sounds[at] in ("IY2", "AH2") or (sounds[at] in ("OW2", "AA2") and follows_main):
            sounds[at] = sounds[at].replace("2", "0")
    return sounds
