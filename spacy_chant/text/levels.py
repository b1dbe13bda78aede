"""Word stress: the levels that syllables have before any phrase or sentence stress."""

import numpy as np

from .analysis import Analysis
from .spelling import CLITICS
from .tagger import TAG
from .word_sets import SET

UNSTRESSED, WORD_STRESS, PHRASE_STRESS, SENTENCE_STRESS = 1, 2, 3, 4


def is_content(analysis: Analysis) -> np.ndarray:
    """[words] Nouns, main verbs, adjectives, adverbs, numbers, particles, question words and negatives."""
    words = analysis.words
    is_open = (analysis.tag <= TAG["WRB"]) & (words["sets"] & SET["auxiliary"] == 0)
    return is_open | (words["clitic"] == CLITICS.index("n't")) | (words["sets"] & SET["negative"] > 0)


def word_levels(analysis: Analysis) -> np.ndarray:
    """[words] Every polysyllable and every content word has word stress."""
    return UNSTRESSED + (analysis.once(is_content) | (analysis.syllables.lengths > 1))


def stressed_syllable(analysis: Analysis) -> np.ndarray:
    """[words] The syllable with each word's main stress."""
    return analysis.syllables.starts + analysis.words["main"]


def syllable_levels(analysis: Analysis, levels: np.ndarray, stressed: np.ndarray) -> np.ndarray:
    """[syllables] Each word's level on its stressed syllable. levels, stressed: [words]."""
    on_syllables = np.full(analysis.syllables.size, UNSTRESSED)
    on_syllables[stressed] = levels
    return on_syllables
