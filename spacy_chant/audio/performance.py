"""Voice, clicks and claps put together as one recording."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from ..errors import ChantError
from ..render.schema import View
from ..render.timing import DEFAULT_TEMPO, beat_time
from .cast import cast_from
from .chanting import chant
from .percussion import ACCENT, CLAP, CLICK
from .reading import MARGIN, estimate_seconds, read
from .recording import Moment, Recording, SyllableTimes, in_order, mix
from .score import Note, write_score
from .script import spoken_stanzas

READING_PACE = 1.1  # a little slower than the voices' own, for learners


def perform_chant(
    view: View,
    bpm: float,
    click: bool,
    voice: bool,
    count_in: bool,
    echo: bool,
    voices: str | Path | None,
    max_seconds: float,
) -> Recording:
    score = write_score(spoken_stanzas(view), bpm, count_in, echo)
    seconds = beat_time(score[-1].at, bpm) + MARGIN
    _check_length(seconds, max_seconds)
    sounds, spans = chant(view, score, bpm, cast_from(voices)) if voice else ([], {})
    beats = [beat_time(beat, bpm) for beat in range(1, int(score[-1].at))]
    if click:
        accents = {note.at for note in score if note.accent}
        sounds += [(time, ACCENT if beat in accents else CLICK) for beat, time in enumerate(beats, 1)]
    sounds += [(beat_time(note.at, bpm), CLAP) for note in score if note.kind in ("rest", "lead_rest")]
    return Recording(mix(sounds, seconds), in_order(list(_moments(score, spans, bpm))), beats)


def perform_reading(
    view: View, bpm: float, echo: bool, voices: str | Path | None, max_seconds: float
) -> Recording:
    # Speech keeps a narrower range of speeds than a metronome does.
    pace = READING_PACE * (DEFAULT_TEMPO / bpm) ** 0.5
    _check_length(estimate_seconds(view, pace, echo), max_seconds)
    sounds, timeline = read(view, pace, echo, cast_from(voices))
    return Recording(mix(sounds, timeline[-1]["end"] + MARGIN), in_order(timeline), [])


def _moments(score: list[Note], spoken: SyllableTimes, bpm: float) -> Iterator[Moment]:
    """Where the voice said a syllable, or else where the score puts it."""
    for note, following in pairwise(score):
        if note.kind is None:
            continue
        start, end = beat_time(note.at, bpm), beat_time(following.at, bpm)
        if note.kind == "syllable" and not note.echo:
            start, end = spoken.get((note.word, note.index), (start, end))
        yield Moment(kind=note.kind, word=note.word, index=note.index, start=start, end=end, echo=note.echo)


def _check_length(seconds: float, max_seconds: float) -> None:
    if seconds > max_seconds:
        raise ChantError(
            f"This would last about {seconds:,.0f} seconds, and the limit is {max_seconds:,.0f}. "
            "Say the text in shorter parts."
        )
