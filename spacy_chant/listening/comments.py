"""What to tell the learner. Each kind is made only past a threshold where it is right four times in five."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from ..messages import message
from .hearing import HeardWord, Hearing
from .pauses import Juncture
from .rhythm import HeardBeat, verdict
from .schema import Correction
from .tunes import marked_tone, tune

MOST = 3
# docs/listening.md has the measurements.
LONG_PAUSE, NO_PAUSE = 0.25, 0.15  # seconds
CLEAR_RISE, CLEAR_FALL = 4.0, -3.0  # semitones
SLOW = 2.0  # syllables a second
FEWEST_SYLLABLES = 6  # to judge speed by


class Slip(NamedTuple):
    kind: str
    weight: float  # among those of its kind
    word: int | None
    values: dict[str, str]


def comments(slips: list[list[Slip]], language: str) -> list[Correction]:
    """The worst of each list in turn, so that one habit doesn't fill all three places."""
    ranked = [sorted(kind, key=lambda slip: -slip.weight) for kind in slips]
    by_text: dict[str, Correction] = {}
    for slip in filter(None, chain(*zip_longest(*ranked))):
        text = message(f"listen.comment.{slip.kind}", language, **slip.values)
        by_text.setdefault(text, {"kind": slip.kind, "text": text, "word": slip.word})
    return list(by_text.values())[:MOST]


def reading_slips(hearing: Hearing, junctures: list[Juncture]) -> list[list[Slip]]:
    """A list for each kind, the most useful first."""
    words = hearing.words
    return [
        list(_extra_pauses(words, junctures)),
        list(_missed_pauses(words, junctures)),
        list(_wrong_tunes(hearing)),
        [Slip("slow", 0, None, {})] if is_slow(words, junctures) else [],
    ]


def _extra_pauses(words: list[HeardWord], junctures: list[Juncture]) -> Iterator[Slip]:
    for index, (word, (silence, rule)) in enumerate(zip(words, junctures)):
        if rule == "forbidden" and silence >= LONG_PAUSE:
            last = index + 1  # "to the" is nothing to practise, so go on to "station"
            while last < min(index + 3, len(junctures)) and _leans_on_next(words[last], junctures[last]):
                last += 1
            together = " ".join(each.text for each in words[index : last + 1])
            weight = silence * (1 + _leans_on_next(word, junctures[index]))
            yield Slip("extra_pause", weight, word.marks["start"], {"word": word.text, "words": together})


def _leans_on_next(word: HeardWord, juncture: Juncture) -> bool:
    return max(word.levels) == 1 and juncture.rule == "forbidden"


def _missed_pauses(words: list[HeardWord], junctures: list[Juncture]) -> Iterator[Slip]:
    for word, following, (silence, rule) in zip(words, words[1:], junctures):
        if rule == "required" and silence < NO_PAUSE:
            weight = (word.sentence != following.sentence) - silence
            yield Slip("missed_pause", weight, word.marks["start"], {"word": word.text})


def _wrong_tunes(hearing: Hearing) -> Iterator[Slip]:
    """Only at the end of a sentence: inside one, good readers differ."""
    for span in hearing.runs(lambda word: word.phrase):
        phrase = hearing.words[span]
        last, marked = phrase[-1], marked_tone(phrase)
        if last.marks["sentence_end"]:
            heard, semitones = tune(phrase, hearing.frames)
            if marked == "fall" and heard == "rise" and semitones >= CLEAR_RISE:
                yield Slip("should_fall", semitones, last.marks["start"], {"word": last.text})
            if marked == "rise" and heard == "fall" and semitones <= CLEAR_FALL:
                yield Slip("should_rise", -semitones, last.marks["start"], {"word": last.text})


def is_slow(words: list[HeardWord], junctures: list[Juncture]) -> bool:
    """Pauses where the marks allow them don't count."""
    syllables = sum(len(word.levels) for word in words)
    free = sum(silence for silence, rule in junctures if rule != "forbidden")
    return syllables >= FEWEST_SYLLABLES and syllables < SLOW * (words[-1].end - words[0].start - free)


def beat_slips(beats: list[HeardBeat]) -> list[Slip]:
    return [
        Slip(f"{off}_beat", abs(beat.late), beat.word.marks["start"], {"word": beat.word.text})
        for beat in beats
        if (off := verdict(beat))
    ]
