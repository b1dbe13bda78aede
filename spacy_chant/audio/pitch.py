"""The pitch of speech. Needs the audio or the listen extra."""

from functools import cache
from math import gcd

import numpy as np
from scipy.signal import resample_poly
from swift_f0 import SwiftF0

RATE = 16_000  # the tracker's own
CONFIDENCE = 0.5
LOWEST, HIGHEST = 55, 700  # hertz: from a man's fall to a child's rise


@cache
def _tracker() -> SwiftF0:
    return SwiftF0(threads=1, spin=False)


def track(samples: np.ndarray, sample_rate: int) -> tuple[np.ndarray, np.ndarray]:
    """The second and the hertz of each 16 ms frame, with NaN where it isn't voiced."""
    common = gcd(RATE, sample_rate)
    found = _tracker().detect(
        resample_poly(samples, RATE // common, sample_rate // common), RATE, LOWEST, HIGHEST
    )
    return found.timestamps, np.where(found.confidence >= CONFIDENCE, found.pitch_hz, np.nan)
