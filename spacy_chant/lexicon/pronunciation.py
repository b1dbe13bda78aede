"""How a word is said, and the ways to build one pronunciation from others."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .folding import plain, typed_offsets

NO_DIGITS = str.maketrans("", "", "012")
STRESS_DIGIT = re.compile(r"\d")


class Pronunciation(NamedTuple):
    syllables: tuple[str, ...]
    """As typed, so that they rejoin to the word; but for numerals and abbreviations, as spoken."""
    starts: tuple[int, ...]
    """The offset in the word where each syllable starts. Those of one spoken form share an offset."""
    stress: str
    """A digit a syllable: one 1 for the main stress, 2 for secondary stress, 0 for weak."""
    phones: str
    """ARPAbet, divided by spaces, with the same digits on the vowels."""
    guessed: bool


def rhyme(pronunciation: Pronunciation) -> str:
    """A key that is equal for words that rhyme: the phones from the last strong vowel on."""
    phones = pronunciation.phones
    last_strong = max(phones.rfind("1"), phones.rfind("2"))
    ending = phones[max(last_strong - 2, 0) :]
    # CMU is inconsistent about cot and caught, and about its two weak vowels.
    ending = ending.replace("IH0", "AH0").translate(NO_DIGITS)
    return ending if ending.startswith("AO R") else ending.replace("AO", "AA").replace("IY R", "IH R")


def written(
    text: str, starts: Sequence[int], stress: str, phones: str, guessed: bool = False
) -> Pronunciation:
    """A pronunciation whose syllables are `text`, cut at `starts`."""
    syllables = [text[start:end] for start, end in zip(starts, (*starts[1:], None))]
    return Pronunciation(tuple(syllables), tuple(starts), stress, phones, guessed)


def stress_of(phones: str) -> str:
    return "".join(STRESS_DIGIT.findall(phones))


def restressed(phones: str, stress: str) -> str:
    digits = iter(stress)
    return STRESS_DIGIT.sub(lambda _: next(digits), phones)


def with_stress(pronunciation: Pronunciation, stress: str) -> Pronunciation:
    return pronunciation._replace(stress=stress, phones=restressed(pronunciation.phones, stress))


def joined(parts: Sequence[Pronunciation], offsets: Sequence[int], main: int) -> Pronunciation:
    """Parts said as one word. Part `main` keeps its main stress, and that of the others becomes secondary."""
    syllables: list[str] = []
    starts: list[int] = []
    stress, phones = "", []
    for index, (part, offset) in enumerate(zip(parts, offsets)):
        syllables += part.syllables
        starts += [offset + start for start in part.starts]
        stress += part.stress if index == main else part.stress.replace("1", "2")
        phones.append(part.phones if index == main else part.phones.replace("1", "2"))
    guessed = any(part.guessed for part in parts)
    return Pronunciation(tuple(syllables), tuple(starts), stress, " ".join(phones), guessed)


def as_typed(pronunciation: Pronunciation, word: str) -> Pronunciation:
    """Carry a pronunciation of `plain(word)` over to `word`."""
    text, offsets = plain(word), typed_offsets(word)
    typed_starts = (0, *(offsets[start] if start else 0 for start in pronunciation.starts[1:]))
    plain_cuts = written(text, pronunciation.starts, "", "").syllables
    typed_cuts = written(word, typed_starts, "", "").syllables
    syllables = tuple(
        typed if syllable == cut and typed else syllable
        for syllable, cut, typed in zip(pronunciation.syllables, plain_cuts, typed_cuts)
    )
    return pronunciation._replace(syllables=syllables, starts=typed_starts)
