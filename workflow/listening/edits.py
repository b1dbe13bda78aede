"""Faults put into recordings on purpose, so that the truth is known. Praat does the resynthesis."""

from collections.abc import Callable

import numpy as np
import parselmouth
from parselmouth.praat import call

from spacy_chant.listening.samples import RATE

PITCH_RANGE = (65, 550)  # hertz


def at(seconds: float) -> int:
    return max(round(seconds * RATE), 0)


def sound_of(samples: np.ndarray) -> parselmouth.Sound:
    return parselmouth.Sound(samples.astype(float), RATE)


def room(samples: np.ndarray, seconds: float) -> np.ndarray:
    """A hiss as loud as the quietest twentieth of the clip."""
    frames = samples[: len(samples) // at(0.01) * at(0.01)].reshape(-1, at(0.01))
    level = np.percentile(frames.std(axis=1), 5)
    return np.random.default_rng(0).normal(0, level, at(seconds)).astype(np.float32)


def with_pause(samples: np.ndarray, time: float, seconds: float) -> np.ndarray:
    return np.insert(samples, at(time), room(samples, seconds))


def with_pitch(
    samples: np.ndarray, start: float, end: float, shape: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray | None:
    """`shape` gives new semitones for the voiced frames between two times. None if Praat hears too few."""
    manipulation = call(sound_of(samples), "To Manipulation", 0.01, *PITCH_RANGE)
    tier = call(manipulation, "Extract pitch tier")
    times, semitones = praat_pitch(samples, start, end)
    if len(times) < 10:
        return None
    call(tier, "Remove points between", start, end)
    for time, semitone in zip(times, shape(semitones)):
        call(tier, "Add point", time, 2 ** (semitone / 12))
    call([tier, manipulation], "Replace pitch tier")
    return call(manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32)


def praat_pitch(samples: np.ndarray, start: float, end: float) -> tuple[np.ndarray, np.ndarray]:
    """The voiced frames' times, and their semitones over 1 Hz."""
    pitch = sound_of(samples).to_pitch(0.01, *PITCH_RANGE)
    times, hertz = pitch.xs(), pitch.selected_array["frequency"]
    chosen = (hertz > 0) & (times >= start) & (times <= end)
    return times[chosen], 12 * np.log2(hertz[chosen])


def with_syllable_moved(samples: np.ndarray, edges: list[float], seconds: float) -> np.ndarray:
    """Of four times, the middle two hold the syllable. What lies on each side of it shrinks or stretches."""
    manipulation = call(sound_of(samples), "To Manipulation", 0.01, *PITCH_RANGE)
    tier = call(manipulation, "Extract duration tier")
    for start, end, change in ((*edges[:2], seconds), (*edges[2:], -seconds)):
        factor = 1 + change / (end - start)
        for time, value in ((start, 1), (start + 1e-3, factor), (end - 1e-3, factor), (end, 1)):
            call(tier, "Add point", time, value)
    call([tier, manipulation], "Replace duration tier")
    return call(manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32)
