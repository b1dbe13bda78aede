"""From the probabilities of slashes and nuclei to the marks least likely to hold a clear error.

A slash is an error where not even a slow reader makes it, and its absence where a natural reader does. So are nuclei.
"""

from typing import NamedTuple

import numpy as np

from ..crf import Sequences, exactly_one
from ..crf.calibration import calibrated
from ..marks.kinds import BOUNDARY, LEVEL, PHRASE_STRESS
from ..marks.marks import FREE, Marks
from .encoder import ANY_SLASH, NUCLEUS, SLASH, SLOW_NUCLEUS, STRESS
from .phrase_lattice import best_boundaries

_LEAST = 1e-4  # no probability is taken as less
_NO_TRANSITIONS = np.zeros((3, 3))


class Pacing(NamedTuple):
    slash_cost: float  # taken from the log score of every slash at the natural pace
    fast_cost: float  # the same, at the fast pace
    slow_certainty: float  # the slow pace adds a slash that is at least so likely to be good
    longest: int  # the words in a phrase, past which each costs
    slow_longest: int
    fast_longest: int
    length_cost: float


def _log(probabilities: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(probabilities, _LEAST), dtype=np.float32)


def _by_place(probabilities: np.ndarray) -> np.ndarray:
    """[words, 3] The log chance that each word is right before, on and after its phrase's nucleus.

    A phrase keeps the last of the nuclei that a slow reader gives it, so those count half against an earlier one.
    """
    natural, slow = probabilities[:, NUCLEUS], probabilities[:, SLOW_NUCLEUS]
    return _log(np.array([1 - natural, np.maximum(slow, natural), 1 - (natural + slow) / 2])).T


def choose_boundaries(pins: Marks, probabilities: np.ndarray, pace: str, pacing: Pacing) -> np.ndarray:
    """[words] The other paces start from the natural one, so a slower pace keeps every slash of a faster one."""
    needed = probabilities[:, SLASH]
    allowed = np.maximum(probabilities[:, ANY_SLASH], probabilities[:, SLASH])
    gain, by_place = _log(allowed) - _log(1 - needed), _by_place(probabilities)
    natural = best_boundaries(pins, gain - pacing.slash_cost, by_place, pacing.longest, pacing.length_cost)
    if pace == "fast":
        gain = np.where(natural, gain - pacing.fast_cost, -np.inf)
        return best_boundaries(pins, gain, by_place, pacing.fast_longest, pacing.length_cost)
    if pace == "slow":
        gain = _log(allowed / pacing.slow_certainty) - _log((1 - allowed) / (1 - pacing.slow_certainty))
        kept = Marks(pins.analysis, pins.values | {BOUNDARY: np.where(natural, 1, pins[BOUNDARY])})
        return best_boundaries(kept, gain, by_place, pacing.slow_longest, pacing.length_cost)
    return natural


def nucleus_scores(probabilities: np.ndarray, phrases: Sequences) -> np.ndarray:
    """[words] For being the nucleus of its phrase."""
    return exactly_one(_by_place(probabilities), phrases, _NO_TRANSITIONS)


def stress_scores(probabilities: np.ndarray, phrases: Sequences) -> np.ndarray:
    """[phrases] For holding the sentence stress, on whichever word."""
    return phrases.sum(probabilities[:, STRESS])


def doubts(
    probabilities: np.ndarray,
    pins: Marks,
    phrases: Sequences,
    levels: np.ndarray,
    calibration: tuple[float, float],
) -> np.ndarray:
    """[words] The probability that each one's slash or nucleus, or the lack of it, is a clear error."""
    slash_is_right = np.where(phrases.after == 0, probabilities[:, ANY_SLASH], 1 - probabilities[:, SLASH])
    nucleus_is_right = np.where(
        levels >= PHRASE_STRESS, probabilities[:, SLOW_NUCLEUS], 1 - probabilities[:, NUCLEUS]
    )
    if pins.values:
        slash_is_right[pins[BOUNDARY] != FREE] = 1
        nucleus_is_right[phrases.any(pins.by_word(LEVEL) != FREE)] = 1
    return calibrated(1 - slash_is_right * nucleus_is_right, calibration)
