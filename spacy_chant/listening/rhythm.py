"""When a chant's beats fell, against the chanter's own tempo."""

from bisect import bisect_right
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from ..render.schema import View
from .aligner import FRAME_RATE, HeardPhone
from .frames import Frames, between
from .hearing import HeardWord, Hearing

NEIGHBOURS = 3  # the beats on each side that say when one was due
TEMPO_SPAN = 8  # and those that give the tempo there, which may drift
FEWEST = 4  # in a stanza, to have a tempo
REACH = 0.18  # seconds before the aligner's vowel in which its swell may lie
SWELL = 5  # decibels
TRUST = 0.8  # in the swell, against the aligner
AGREEMENT = 0.08  # seconds
OFF_BEAT = 0.1  # seconds


class HeardBeat(NamedTuple):
    word: HeardWord
    syllable: int
    time: float  # when its vowel began
    period: float = np.nan  # seconds from beat to beat, around it
    late: float = np.nan  # seconds; early is negative


def heard_beats(view: View, hearing: Hearing) -> list[HeardBeat]:
    stanza_starts = [stanza["lines"][0]["start"] for stanza in view["stanzas"]]
    found = []
    for _, words in groupby(hearing.words, lambda word: bisect_right(stanza_starts, word.marks["start"])):
        beats = [
            HeardBeat(word, index, _onset(word.vowel(index), hearing.frames))
            for word in words
            for index, syllable in enumerate(word.marks["syllables"])
            if syllable["beat"] is not None
        ]
        if len(beats) >= FEWEST:
            numbers = np.array([beat.word.marks["syllables"][beat.syllable]["beat"] for beat in beats])
            times = np.array([beat.time for beat in beats])
            beats = [HeardBeat(*beat[:3], *_timing(numbers, times, at)) for at, beat in enumerate(beats)]
        found += beats
    return found


def _onset(vowel: HeardPhone, frames: Frames) -> float:
    """A beat is heard where the vowel swells. The aligner puts that early after a silence, and late after l or w."""
    span = between(vowel.start - REACH, vowel.start + min(vowel.seconds, 0.25))
    decibels = frames.decibels[span]
    own = round(vowel.start * FRAME_RATE) - span.start  # where the aligner's vowel begins
    if own >= len(decibels):
        return vowel.start
    peak = own + int(decibels[own:].argmax())
    soft = np.flatnonzero(decibels[:peak] < decibels[peak] - SWELL)
    swell = (span.start + soft[-1] + 1) / FRAME_RATE if len(soft) else vowel.start
    return float(TRUST * swell + (1 - TRUST) * vowel.start)


def verdict(beat: HeardBeat) -> Literal["early", "late"] | None:
    return "late" if beat.late >= OFF_BEAT else "early" if beat.late <= -OFF_BEAT else None


def _timing(numbers: np.ndarray, times: np.ndarray, at: int) -> tuple[float, float]:
    """A breath or a dropped rest moves all the beats after it, so a beat is off only if both sides say so."""
    around = np.arange(max(at - TEMPO_SPAN, 0), min(at + TEMPO_SPAN + 1, len(times)))
    others = around[around != at]
    period = _period(numbers[others], times[others])
    lateness = times[at] - times[others] - (numbers[at] - numbers[others]) * period  # [others] by each one
    sides = lateness[others < at][-NEIGHBOURS:], lateness[others > at][:NEIGHBOURS]
    overall = np.median(np.concatenate(sides))
    is_step = any(len(side) and (side * np.sign(overall)).max() < abs(overall) / 2 for side in sides)
    return period, 0.0 if is_step else float(overall)


def _period(numbers: np.ndarray, times: np.ndarray) -> float:
    """The one that most pairs of nearby beats agree on, so that neither a stray beat nor a breath bends it."""
    earlier, later = np.triu_indices(len(times), 1)
    pairs = np.array([times[later] - times[earlier], numbers[later] - numbers[earlier]])
    seconds, counts = pairs[:, later - earlier <= NEIGHBOURS]  # [pairs]
    errors = np.minimum(abs(seconds - np.outer(seconds / counts, counts)), AGREEMENT)  # [candidates, pairs]
    agreeing = errors[errors.sum(axis=1).argmin()] < AGREEMENT
    return float(seconds[agreeing].sum() / counts[agreeing].sum())
