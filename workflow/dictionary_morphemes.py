"""Find where the morphemes of a dictionary word start, so that its syllables can break there."""

import re
from collections.abc import Mapping, Sequence

from spacy_chant.lexicon.morphology import INFLECTIONS, stem_spellings, suffixes_by_last_letter
from spacy_chant.lexicon.pronunciation import NO_DIGITS
from spacy_chant.lexicon.wordlists import word_class

VOWEL = re.compile(r"[AEIOU][A-Z]")


def bare(sounds: Sequence[str]) -> str:
    """Phones without stress, or the differences that CMU makes between a word alone and inside another."""
    phones = " ".join(filter(None, sounds)).translate(NO_DIGITS)
    return phones.replace("IH", "AH").replace("AO", "AA").replace("DH", "TH").replace("Z", "S")


def consonants(phones: str) -> str:
    return VOWEL.sub("V", phones.replace("ER", "AH R"))


class Morphemes:
    """A part counts only if it is a word that sounds the same alone."""

    def __init__(self, aligned: Mapping[str, Sequence[str]]) -> None:
        self.aligned = aligned
        self.phones = {word: bare(sounds) for word, sounds in aligned.items()}
        self.particles = frozenset(word_class("particles"))
        self.offsets: dict[str, frozenset[int]] = {}
        for word in sorted(aligned, key=len):
            self.offsets[word] = frozenset(self.find(word, aligned[word]))

    def find(self, word: str, sounds: Sequence[str]) -> set[int]:
        if "-" in word:
            return {at + 1 for at, letter in enumerate(word) if letter == "-"}
        stem = word.removesuffix("'").removesuffix("'s")
        if stem != word and stem in self.offsets:
            return set(self.offsets[stem])
        return self.suffix(word, sounds) or self.compound(word, sounds)

    def suffix(self, word: str, sounds: Sequence[str]) -> set[int]:
        spelled = word[:-1] + "g" if word.endswith("in'") else word
        for suffix in suffixes_by_last_letter().get(spelled[-1], ()):
            end = len(word) - len(suffix)
            if not spelled.endswith(suffix) or end < 2 or suffix == "y":
                continue
            for stem, offset in stem_spellings(word[:end], suffix):
                is_real = suffix in INFLECTIONS or suffix[0] not in "aeiou" or self.inflects(stem)
                # A syllabic l, or the e of -es, is no place for a break.
                said = sounds[: end - (suffix == "s" and word[end - 1] == "e")]
                if not is_real or stem not in self.offsets:
                    continue
                alone, here = self.phones[stem], bare(said)
                if alone == here or (suffix in INFLECTIONS and consonants(alone) == consonants(here)):
                    is_le = stem.endswith("le") and stem[-3:-2] not in "aeiouy"
                    return set(self.offsets[stem]) | (set() if is_le else {min(offset, len(said))})
        return set()

    def compound(self, word: str, sounds: Sequence[str]) -> set[int]:
        for cut in range(len(word) - 2, 0, -1):
            first, second = word[:cut], word[cut:]
            is_prefixed = first in self.particles and cut > 2 and len(second) > 3 and second in self.offsets
            if not (self.is_free(first) and (is_prefixed or self.is_free(second))):
                continue
            rest = " ".join(sounds[cut:])
            is_full = "1" in rest or "2" in rest or len(second) > 3
            same = self.phones[first] == bare(sounds[:cut]) and self.phones[second] == bare(sounds[cut:])
            if same and is_full and word[cut - 1 : cut + 1] not in ("ch", "ck"):
                return {*self.offsets[first], cut, *(cut + offset for offset in self.offsets[second])}
        return set()

    def inflects(self, word: str) -> bool:
        """Whether it is a verb or an adjective, and so no mere name."""
        stem = word.removesuffix("e")
        return any(stem + ending in self.phones for ending in ("ing", "est", stem[-1:] + "ing"))

    def is_free(self, word: str) -> bool:
        if word not in self.offsets:
            return False
        return word in self.particles or (
            len(word) > 2 and (word + "s" in self.phones or self.inflects(word))
        )
