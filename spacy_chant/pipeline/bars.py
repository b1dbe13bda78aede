"""Counting beats."""

import numpy as np

from ..text.analysis import Analysis
from .storage import Beats

_ZERO = ord("0")


def _counts(analysis: Analysis, beats: Beats) -> np.ndarray:
    """[syllables] The beat on each syllable, and the rests after it."""
    counts = beats.beat.astype(np.intp)
    counts[analysis.syllables.lasts] += beats.rests
    return counts


def stanza_counts(analysis: Analysis, beats: Beats) -> np.ndarray:
    """[stanzas] Beats and rests together."""
    return analysis.stanza_syllables.sum(_counts(analysis, beats)) + analysis.typed_rests[1]


def beat_numbers(analysis: Analysis, beats: Beats) -> np.ndarray:
    """[syllables] How many beats and rests of its stanza come before each syllable."""
    stanzas = analysis.stanza_syllables
    return stanzas.count_before(_counts(analysis, beats)) + stanzas.spread(analysis.typed_rests[1])


def encode_readings(beat: np.ndarray, rests: np.ndarray) -> str:
    """A character for each syllable: "0", plus 1 for a beat, plus 2 for each rest after it."""
    return (beat + 2 * rests + _ZERO).astype("<u4").tobytes().decode("utf-32-le", "replace")


def decode_reading(code: str) -> tuple[np.ndarray, np.ndarray]:
    values = np.frombuffer(code.encode("utf-32-le"), "<u4").astype(np.intp) - _ZERO
    return values % 2 > 0, values // 2
