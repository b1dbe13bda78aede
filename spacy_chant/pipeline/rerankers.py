"""Re-rankers: functions that add a log score to each of a chant's N best rhythms.

Each takes the analysis, the rhythms and the CRF's own best beats, [syllables], and gives [stanzas, N].
"""

import numpy as np

from ..crf import Sequences
from ..prosody.rhythms import Rhythms
from ..registries import rerankers
from ..text.analysis import Analysis

__all__ = ["gaussian", "rerankers"]


def intervals(analysis: Analysis, beats: np.ndarray) -> tuple[np.ndarray, Sequences]:
    """The length in words of every stress interval, and the intervals of each stanza.

    One runs from a stressed word to the word before the next, and words before the first make one too.
    """
    opens = (analysis.syllables.sum(beats) > 0) | (analysis.stanzas.before == 0)
    return Sequences.from_ids(opens.cumsum()).lengths, Sequences(analysis.stanzas.sum(opens))


def gaussian(
    analysis: Analysis, rhythms: Rhythms, unconstrained: np.ndarray, *, weight: float, least_variance: float
) -> np.ndarray:
    """The log of F in Nagata et al., equations 1 to 4. Adding it to the log of P is equation 5.

    least_variance: stands in where equation 2 gives zero (equal intervals) or nothing (one interval).
        Lengths are whole numbers, so rounding alone gives them 1/12.
    """
    lengths, stanzas = intervals(analysis, unconstrained)
    mean = stanzas.sum(lengths) / stanzas.lengths
    variance = stanzas.sum((lengths - stanzas.spread(mean)) ** 2) / np.maximum(stanzas.lengths - 1, 1)
    variance = np.maximum(variance, least_variance)
    scores = []
    for beats in rhythms.beats.T:
        lengths, stanzas = intervals(analysis, beats)
        squares = stanzas.sum((lengths - stanzas.spread(mean)) ** 2) / stanzas.lengths
        scores.append(-squares / (2 * variance) - np.log(2 * np.pi * variance) / 2)
    return weight * np.stack(scores, axis=1)
