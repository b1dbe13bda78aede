"""Saying a chant so that the vowel of each beat's syllable starts on its click."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..render.schema import View
from ..render.timing import beat_time
from .emphasis import hush, louden
from .recording import Sound, SyllableTimes
from .retuning import retune, tunes_of
from .score import Note
from .script import Breath, breaths
from .spelling import Spelling, spell
from .stressing import Stressed, stress
from .stretching import stretch, whole_frames
from .voice import FRAME, FRAME_RATE, Cast, Encoding, Voice

MOST_STRETCH = 2.0  # past this, speech smears, so a pause takes up the time instead
BREATH = 3  # frames between breaths
OFF_BEAT = -4  # decibels


@dataclass
class Take:
    """A breath on its way to being said. Times are in frames."""

    voice: Voice
    breath: Breath
    notes: list[Note]  # for each syllable
    spelling: Spelling
    encoding: Encoding
    anchors: list[int]  # the symbols that must start on time
    times: list[float]  # when each of them starts
    lead: float = 0.0  # the time given to the sounds before the first anchor
    tail: float = 0.0  # and to those from the last one on

    def natural(self, start: int, end: int) -> float:
        return self.encoding.frames[start:end].sum()


def chant(view: View, score: list[Note], bpm: float, cast: Cast) -> tuple[list[Sound], SyllableTimes]:
    beat = FRAME_RATE * beat_time(1, bpm)
    notes = {(note.word, note.index): note for note in score if note.kind == "syllable" and not note.echo}
    takes = [
        _prepare(breath, notes, beat, cast(breath.speaker))
        for breath in breaths(view, breaks_after=lambda word: word["rests"] > 0)
    ]
    _share_gaps(takes, beat * np.array([note.at for note in score if note.on_beat]))
    spans: SyllableTimes = {}
    return [_perform(take, spans) for take in takes], spans


def stress_beats(breath: Breath) -> list[Stressed]:
    return stress(breath, lambda syllable: syllable["beat"] is not None)


def _prepare(breath: Breath, score: dict[tuple[int, int], Note], beat: float, voice: Voice) -> Take:
    words, punctuation = breath.words, list(breath.punctuation)
    owners, notes = zip(
        *((i, score[word["start"], k]) for i, word in enumerate(words) for k in range(len(word["syllables"])))
    )
    # Words with no beat among them are held in place by their first and last syllables.
    held = [i for i, note in enumerate(notes) if note.on_beat] or sorted({0, len(notes) - 1})

    def take() -> Take:
        spelling = spell(stress_beats(replace(breath, punctuation=punctuation)), punctuation)
        anchors = [spelling.vowels[i] for i in held]
        times = [notes[i].at * beat + spelling.early[i] * FRAME_RATE for i in held]
        return Take(voice, breath, list(notes), spelling, voice.encode(spelling.symbols), anchors, times)

    plain = take()
    for (first, second), span, time in zip(pairwise(held), pairwise(plain.anchors), np.diff(plain.times)):
        between = punctuation[owners[first] : owners[second]]
        if between and not any(between) and time > MOST_STRETCH * plain.natural(*span):
            punctuation[owners[first]] = ","
    return plain if punctuation == breath.punctuation else take()


def _share_gaps(takes: list[Take], beats: np.ndarray) -> None:
    """Keep each take's ends off the beats beside it, and make a tail and the next pickup fit in one gap."""
    for take in takes:
        first, last = take.times[0], take.times[-1]
        since = first - beats[np.searchsorted(beats, first - BREATH) - 1]
        until = beats[np.searchsorted(beats, last + BREATH)] - last
        take.lead = min(take.natural(take.spelling.starts[0], take.anchors[0]), 0.85 * since)
        take.tail = min(take.natural(take.anchors[-1], take.spelling.ends[-1]), until)
    for before, after in pairwise(takes):
        gap = after.times[0] - before.times[-1]
        squeeze = min(1.0, (gap - BREATH) / (before.tail + after.lead))
        before.tail *= squeeze
        after.lead *= squeeze


def _perform(take: Take, spans: SyllableTimes) -> Sound:
    """Say a take, and add its syllables to `spans`."""
    spelling, lengths = take.spelling, take.encoding.frames.copy()
    give = np.array(spelling.give)
    edges = [spelling.starts[0], *take.anchors, spelling.ends[-1]]
    for (start, end), time in zip(pairwise(edges), [take.lead, *np.diff(take.times), take.tail]):
        pauses = [pause for pause in spelling.pauses if start <= pause < end]
        spare = max(time - take.natural(start, end), 0) if pauses else 0
        if start < end:
            lengths[start:end] = stretch(lengths[start:end], give[start:end], time - spare)
        lengths[pauses] += spare / max(len(pauses), 1)
    frames = whole_frames(lengths)
    offsets = np.cumsum([0, *frames])  # (symbols + 1,) where each symbol starts
    shift = np.mean(take.times - offsets[take.anchors])
    seconds = ((offsets + shift) / FRAME_RATE + take.voice.early).tolist()
    spans |= {
        (note.word, note.index): (seconds[start], seconds[end])
        for note, start, end in zip(take.notes, spelling.starts, spelling.ends)
    }
    decibels = [0 if note.on_beat else OFF_BEAT for note in take.notes]
    samples = hush(take.voice.decode(take.encoding, frames), offsets * FRAME, spelling.pauses)
    edges_at = (offsets * FRAME).tolist()
    samples = retune(samples, tunes_of(take.breath, spelling, edges_at), take.voice.middle)
    return seconds[0], louden(samples, offsets[spelling.starts] * FRAME, decibels)
