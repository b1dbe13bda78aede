"""Re-rankers: functions that add a log score to each of a chant's N best readings."""

import catalogue
import numpy as np

from ..crf import Sequences
from ..prosody.readings import Readings
from ..text.analysis import Analysis

rerankers = catalogue.create("spacy_chant", "rerankers")
"""Each takes the analysis, the readings and the CRF's own best beats, [syllables], and gives [stanzas, N]."""

# Lengths are whole numbers, so rounding alone gives them this variance. It stands in where equation 2
# gives zero (equal intervals) or nothing (one interval).
LEAST_VARIANCE = 1 / 12


def intervals(analysis: Analysis, beats: np.ndarray) -> tuple[np.ndarray, Sequences]:
    """The length in words of every stress interval, and the intervals of each stanza.

    One runs from a stressed word to the word before the next, and words before the first make one too.
    """
    opens = (analysis.syllables.sum(beats) > 0) | (analysis.stanzas.before == 0)
    return Sequences.from_ids(opens.cumsum()).lengths, Sequences(analysis.stanzas.sum(opens))


@rerankers.register("gaussian")
def gaussian(analysis: Analysis, readings: Readings, unconstrained: np.ndarray) -> np.ndarray:
    """The log of F in Nagata et al., equations 1 to 4. Adding it to the log of P is equation 5."""
    lengths, stanzas = intervals(analysis, unconstrained)
    mean = stanzas.sum(lengths) / stanzas.lengths
    variance = stanzas.sum((lengths - stanzas.spread(mean)) ** 2) / np.maximum(stanzas.lengths - 1, 1)
    variance = np.maximum(variance, LEAST_VARIANCE)
    scores = []
    for beats in readings.beats.T:
        lengths, stanzas = intervals(analysis, beats)
        squares = stanzas.sum((lengths - stanzas.spread(mean)) ** 2) / stanzas.lengths
        scores.append(-squares / (2 * variance) - np.log(2 * np.pi * variance) / 2)
    return np.stack(scores, axis=1)
