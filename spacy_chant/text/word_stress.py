"""Which words are stressed before any phrase or sentence stress."""

import numpy as np

from .analysis import Analysis
from .spelling import CLITICS
from .tagger import TAG
from .word_sets import SET


def is_content(analysis: Analysis) -> np.ndarray:
    """[words] Nouns, main verbs, adjectives, adverbs, numbers, particles, question words and negatives."""
    words = analysis.words
    is_open = (analysis.tag <= TAG["WRB"]) & (words["sets"] & SET["auxiliary"] == 0)
    return is_open | (words["clitic"] == CLITICS.index("n't")) | (words["sets"] & SET["negative"] > 0)


def has_word_stress(analysis: Analysis) -> np.ndarray:
    """[words] Every polysyllable and every content word has word stress."""
    return analysis.once(is_content) | (analysis.syllables.lengths > 1)
