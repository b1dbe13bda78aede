"""Which way the voice went in a phrase, and which word stood out."""

from typing import NamedTuple

import numpy as np

from .frames import Frames, between
from .hearing import HeardWord

# Semitones
LEVEL = 0.7
RISE = (1.5, 2.5)  # the least, with no fall before it and with one
DIP = 4.0  # the fall before a rise that makes it a fall-rise
SAG = 2.5  # the most that a rise sinks after its peak
LEAP = 7.0  # across a break in the voice; more is a creak or the tracker's octave error
# Frames
SHORTEST_RUN = 4
ENDING = 4
ENOUGH = 12
LEAD, TRAIL = 0.04, 0.1  # seconds by which the aligner may clip the vowel and the last word
FAINTEST = -28  # decibels; the tracker loses its way as the voice dies


class HeardTune(NamedTuple):
    tone: str | None  # None with too little voice to tell
    semitones: float  # how far its last movement went, up or down


def nucleus(phrase: list[HeardWord]) -> HeardWord:
    return max(reversed(phrase), key=lambda word: max(word.levels))


def marked_tone(phrase: list[HeardWord]) -> str | None:
    return next(filter(None, (word.marks.get("tone") for word in reversed(phrase))), None)


def tune(phrase: list[HeardWord], frames: Frames) -> HeardTune:
    """From the nucleus on, and from a little before it if that holds too little voice."""
    word = nucleus(phrase)
    start = word.vowel(int(np.argmax(word.levels))).start - LEAD
    end = phrase[-1].end + TRAIL * phrase[-1].marks["sentence_end"]
    pitch = steady_pitch(frames, start, end)
    if len(pitch) < ENOUGH:
        pitch = steady_pitch(frames, phrase[0].start, end)[-ENOUGH:]
    if len(pitch) < SHORTEST_RUN:
        return HeardTune(None, 0.0)
    if np.ptp(pitch) < LEVEL:
        return HeardTune("level", 0.0)
    ending = float(np.median(pitch[-ENDING:]))
    valley = int(np.argmin(pitch[: -ENDING // 2]))
    climb, sag = ending - pitch[valley], pitch[valley:].max() - ending
    dip = pitch[: valley + 1].max() - pitch[valley]
    # A small climb counts only if no fall came before it: a falling voice often lifts a little as it stops.
    if climb < np.clip(dip, *RISE) or sag > min(climb, SAG):
        return HeardTune("fall", float(climb - dip))
    return HeardTune("fall-rise" if dip > max(DIP, 0.7 * climb) else "rise", float(climb))


def steady_pitch(frames: Frames, start: float, end: float) -> np.ndarray:
    """The voiced frames between two times, less the scraps and the short runs that leap away from the rest."""
    span = between(start, end)
    at = np.flatnonzero(~np.isnan(frames.semitones[span]) & (frames.decibels[span] > FAINTEST))
    pitch = frames.semitones[span][at]
    breaks = np.flatnonzero((np.diff(at) > 2) | (abs(np.diff(pitch)) > 2)) + 1
    kept: list[np.ndarray] = []
    for run in np.split(pitch, breaks):
        if len(run) >= SHORTEST_RUN and (not kept or abs(run[0] - kept[-1][-1]) < LEAP or len(run) > ENOUGH):
            kept.append(run)
    return np.concatenate(kept or [pitch[:0]])


def prominences(phrase: list[HeardWord], frames: Frames) -> np.ndarray:
    """[words] How high, loud and long each one's stressed vowel was. A unit is about a semitone's worth."""
    vowels = [word.vowel(int(np.argmax(word.levels))) for word in phrase]
    spans = [between(vowel.start, vowel.end) for vowel in vowels]
    height = np.array([np.nan_to_num(frames.semitones[span], nan=-3).max(initial=-3) for span in spans])
    loudness = np.array([frames.decibels[span].max(initial=-70) for span in spans])
    length = np.log2([min(vowel.seconds, 0.25) for vowel in vowels])
    # Pitch and loudness sink through any phrase, and listeners allow for that.
    lateness = np.linspace(0, 1, len(phrase))
    return height + 0.4 * loudness + 2.5 * length + 4 * lateness
