"""A recording's pitch and loudness, at each of the aligner's frames."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d
from scipy.signal import butter, sosfilt

from ..audio.pitch import track
from .aligner import FRAME_RATE
from .refusal import Refusal
from .samples import RATE

SILENCE = 1e-3  # of full scale
LEAST_VOICE = 0.1  # seconds
LEAST_CONTRAST = 8  # decibels between loud frames and soft ones; a hum or a hiss has less
PIECE, OVERLAP = 4 * RATE, 3_072  # samples; both are whole frames of the tracker
FAINT = -18  # decibels
_NO_RUMBLE = butter(2, 100, "highpass", fs=RATE, output="sos").astype(np.float32)


class Frames(NamedTuple):
    semitones: np.ndarray  # from the speaker's median; NaN where there is no voice
    decibels: np.ndarray  # from the speaker's loud vowels

    @property
    def voiced(self) -> np.ndarray:
        return ~np.isnan(self.semitones)

    @property
    def speaking(self) -> np.ndarray:
        """Voiced, and too loud to be someone else in the room."""
        return self.voiced & (self.decibels > FAINT)


def between(start: float, end: float) -> slice:
    """The frames between two times."""
    return slice(max(round(start * FRAME_RATE), 0), max(round(end * FRAME_RATE), 0))


def frames_of(samples: np.ndarray) -> Frames:
    if len(samples) < LEAST_VOICE * RATE or np.ptp(samples) < 2 * SILENCE:
        raise Refusal("silence")
    hop = RATE // FRAME_RATE
    hops = sosfilt(_NO_RUMBLE, samples)[: len(samples) // hop * hop].reshape(-1, hop)  # [frames, hop]
    power = uniform_filter1d(np.einsum("ij,ij->i", hops, hops).astype(float), 3)
    decibels = 10 * np.log10(np.maximum(power, 1e-12))

    times, hertz = _track_in_pieces(samples)
    semitones = 12 * np.log2(np.interp((np.arange(len(hops)) + 0.5) / FRAME_RATE, times, hertz))
    voiced = ~np.isnan(semitones)
    if voiced.sum() < LEAST_VOICE * FRAME_RATE:
        raise Refusal("noise")
    decibels -= np.percentile(decibels[voiced], 90)
    if np.percentile(decibels, 5) > -LEAST_CONTRAST:
        raise Refusal("noise")
    semitones[voiced] = median_filter(semitones[voiced] - np.median(semitones[voiced]), 5, mode="nearest")
    return Frames(semitones, np.maximum(decibels, -70))


def _track_in_pieces(samples: np.ndarray) -> np.ndarray:
    """[2, frames] Times and hertz. The tracker takes 8 MB for each second that it is given at once."""
    gain, pieces = np.float32(1 / np.ptp(samples)), []
    for start in range(0, len(samples), PIECE):
        origin = max(start - OVERLAP, 0)
        times, hertz = track(gain * samples[origin : start + PIECE + OVERLAP], RATE)
        at = origin + np.rint(times * RATE)
        pieces.append(np.array([at / RATE, hertz])[:, (at >= start) & (at < start + PIECE)])
    return np.hstack(pieces)
