"""Which syllables of a breath the voice stresses, and which carry each tone."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ..lexicon.ipa import is_vowel
from ..lexicon.pronunciation import stress_of
from ..render.schema import Syllable, Word
from .script import Breath

PRIMARY, SECONDARY = "ˈ", "ˌ"
_STOPS = ("B", "D", "G", "P", "T", "K", "JH", "CH", "W", "Y", "HH")


class Stressed(NamedTuple):
    phones: list[str]
    marks: list[str]  # for each syllable, a stress mark or ""


def stress(breath: Breath, is_strong: Callable[[Syllable], bool]) -> list[Stressed]:
    """Strong syllables are stressed whatever the lexicon says. The other stresses are secondary."""
    said = []
    for word in breath.words:
        phones = (word.get("said") or word["phones"]).split()
        if phones[-1] in _STOPS and not any(map(is_vowel, phones)):  # /b/ can't be heard without its release
            phones.append("AX0")
        elif len(phones) == 2 and phones[-1] == "AH0":
            # In "the" and "to", the voices knew another schwa than in "sofa".
            phones[-1] = "AX0"
        digits = stress_of(" ".join(phones)) or "1"  # "shh" has no vowel
        strong = map(is_strong, word["syllables"])
        said.append(
            Stressed(
                phones, [PRIMARY if s else "" if d == "0" else SECONDARY for s, d in zip(strong, digits)]
            )
        )
    return said


def toned_syllables(breath: Breath) -> Iterator[tuple[str, range]]:
    """Each tone, with the breath's syllables from its nucleus to the end of its phrase."""
    words = breath.words
    firsts = list(accumulate((len(word["syllables"]) for word in words), initial=0))
    for index, word in enumerate(words):
        if tone := word.get("tone"):
            end = index + 1
            while end < len(words) and not (
                words[end - 1]["boundary"] or words[end - 1]["sentence_end"] or words[end].get("tone")
            ):
                end += 1
            yield tone, range(firsts[index] + _nucleus(word), firsts[end])


def _nucleus(word: Word) -> int:
    digits = stress_of(word["phones"]) or "1"
    ranks = [
        (each["level"] or 0, each["beat"] is not None, digit == "1")
        for each, digit in zip(word["syllables"], digits)
    ]
    return ranks.index(max(ranks))
