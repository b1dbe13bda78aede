"""Where and when each beat falls. A stanza is counted on its own, from its first beat."""

from collections.abc import Iterator

from .schema import Stanza, Syllable, Word

BEATS_PER_BAR = 4
DEFAULT_TEMPO = 96


def beat_time(beat: float, tempo: float) -> float:
    """Seconds from a stanza's beat 0 to this beat, at `tempo` beats a minute."""
    return beat * 60 / tempo


def bar_and_count(beat: int) -> tuple[int, int]:
    """The bar that holds a beat and its count there, both from 1."""
    return beat // BEATS_PER_BAR + 1, beat % BEATS_PER_BAR + 1


def beats_of(stanza: Stanza) -> Iterator[tuple[int, Word | None, Syllable | None]]:
    """Each beat's number, word and syllable. A rest has no syllable, and its word is the one before it."""
    yield from ((number, None, None) for number in range(stanza["lead_rests"]))
    following = stanza["lead_rests"]
    for line in stanza["lines"]:
        for word in line["words"]:
            for syllable in word["syllables"]:
                if (number := syllable["beat"]) is not None:
                    yield number, word, syllable
                    following = number + 1
            if word["rests"]:
                yield from ((following + rest, word, None) for rest in range(word["rests"]))
                following += word["rests"]
