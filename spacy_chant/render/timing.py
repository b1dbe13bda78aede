"""Where and when each beat falls. A stanza is counted on its own, from its first beat."""

from collections.abc import Iterator
from typing import NamedTuple

from .schema import Stanza, Word

BEATS_PER_BAR = 4
DEFAULT_TEMPO = 96


def beat_time(beat: float, tempo: float) -> float:
    """Seconds from a stanza's beat 0 to this beat, at `tempo` beats a minute."""
    return beat * 60 / tempo


def bar_and_count(beat: int) -> tuple[int, int]:
    """The bar that holds a beat and its count there, both from 1."""
    return beat // BEATS_PER_BAR + 1, beat % BEATS_PER_BAR + 1


class Beat(NamedTuple):
    number: int
    word: Word | None  # for a rest, the word before it, if there is one
    syllable: int | None  # an index into the word's syllables; None for a rest


def beats_of(stanza: Stanza) -> Iterator[Beat]:
    """Every beat and rest of a stanza, in order."""
    yield from (Beat(number, None, None) for number in range(stanza["lead_rests"]))
    following = stanza["lead_rests"]
    for line in stanza["lines"]:
        for word in line["words"]:
            for index, syllable in enumerate(word["syllables"]):
                if (number := syllable["beat"]) is not None:
                    yield Beat(number, word, index)
                    following = number + 1
            if word["rests"]:
                yield from (Beat(following + rest, word, None) for rest in range(word["rests"]))
                following += word["rests"]
