"""The labels of the beat CRF."""

from typing import NamedTuple

import numpy as np

from ..crf import Sequences
from ..text.analysis import Analysis

LONGEST = 3  # a label counts the weak syllables since the last beat up to this
# In the pickup; 1 to 3 syllables past a beat; a line's first beat; a beat after a gap of 0 to 3 syllables.
LABELS = ("pickup", "off1", "off2", "off3", "first", "beat0", "beat1", "beat2", "beat3")
PICKUP, OFF, FIRST_BEAT, AFTER_GAP = map(LABELS.index, ("pickup", "off1", "first", "beat0"))
WEAK_RUN = np.array([LONGEST, 1, 2, 3, 0, 0, 0, 0, 0])
"""[L] The syllables since the last beat."""


class Scheme(NamedTuple):
    labels: tuple[str, ...]
    is_beat: np.ndarray  # [L]
    allowed: np.ndarray  # [L + 1, L] 0 or -inf; the last row is for the start of a line
    has_beat_within: np.ndarray  # [LONGEST + 1, L] whether the last so many units had a beat


def _syllable_scheme() -> Scheme:
    allowed = np.full((len(LABELS) + 1, len(LABELS)), -np.inf, np.float32)
    allowed[np.ix_([PICKUP, -1], [PICKUP, FIRST_BEAT])] = allowed[FIRST_BEAT:-1, [OFF, AFTER_GAP]] = 0
    for gap in range(1, LONGEST + 1):
        allowed[gap, [min(gap + 1, LONGEST), AFTER_GAP + gap]] = 0
    return Scheme(LABELS, WEAK_RUN == 0, allowed, np.arange(LONGEST + 1)[:, None] > WEAK_RUN)


SCHEMES = {
    "word": Scheme(("N", "S"), np.array([False, True]), np.zeros((3, 2), np.float32), np.zeros(0)),
    "syllable": _syllable_scheme(),
}


def line_units(analysis: Analysis, unit: str) -> Sequences:
    return analysis.lines if unit == "word" else analysis.line_syllables


def gold_labels(analysis: Analysis, beat: np.ndarray, unit: str) -> np.ndarray:
    """[units] The labels for the beats on some syllables."""
    if unit == "word":
        return analysis.syllables.max(beat).astype(np.intp)
    return syllable_labels(beat, analysis.line_syllables)


def syllable_labels(beat: np.ndarray, lines: Sequences) -> np.ndarray:
    since = lines.since(beat)
    later = np.where(beat, AFTER_GAP + np.minimum(since - 1, LONGEST), np.minimum(since, LONGEST))
    return np.where(since == 0, np.where(beat, FIRST_BEAT, PICKUP), later)
