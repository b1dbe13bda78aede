"""The labels of the beat CRF."""

from typing import NamedTuple

import numpy as np

from ..crf import Sequences
from ..text.analysis import Analysis

LONGEST = 3  # a label counts the weak syllables since the last beat up to this


class Scheme(NamedTuple):
    labels: tuple[str, ...]
    is_beat: np.ndarray  # [L]
    allowed: np.ndarray  # [L + 1, L] 0 or -inf; the last row is for the start of a line
    silent: np.ndarray  # [LONGEST + 1, L] whether a label says that so many units have had no beat


def _rhythm_scheme() -> Scheme:
    """Labels 0 to 3: in the pickup, or so far past a beat. 4: a line's first beat. 5 to 8: a beat after a gap."""
    labels = ("pickup", "off1", "off2", "off3", "first", "beat0", "beat1", "beat2", "beat3")
    allowed = np.full((10, 9), -np.inf, np.float32)
    allowed[np.ix_([0, 9], [0, 4])] = allowed[4:9, [1, 5]] = 0
    for gap in (1, 2, 3):
        allowed[gap, [min(gap + 1, LONGEST), 5 + gap]] = 0
    weak_run = np.array([LONGEST, 1, 2, 3, 0, 0, 0, 0, 0])
    return Scheme(labels, np.arange(9) >= 4, allowed, weak_run >= np.arange(LONGEST + 1)[:, None])


SCHEMES = {
    "word": Scheme(
        ("N", "S"), np.array([False, True]), np.zeros((3, 2), np.float32), np.array([[True, False]] * 4)
    ),
    "syllable": _rhythm_scheme(),
}


def line_units(analysis: Analysis, unit: str) -> Sequences:
    return analysis.lines if unit == "word" else analysis.line_syllables


def gold_labels(analysis: Analysis, beat: np.ndarray, unit: str) -> np.ndarray:
    """[units] The labels for the beats on some syllables."""
    if unit == "word":
        return (analysis.syllables.sum(beat) > 0).astype(np.intp)
    return rhythm_labels(beat, analysis.line_syllables)


def rhythm_labels(beat: np.ndarray, lines: Sequences) -> np.ndarray:
    since = lines.since(beat)
    in_pickup = since == 0
    return np.where(
        in_pickup, 4 * beat, np.where(beat, 5 + np.minimum(since - 1, LONGEST), np.minimum(since, LONGEST))
    )
