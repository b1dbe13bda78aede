"""From scores to the four levels of stress, with one nucleus in each phrase and one sentence stress."""

from collections.abc import Callable

import numpy as np

from ..crf import Sequences
from ..marks.kinds import LEVEL, PHRASE_STRESS, SENTENCE_STRESS, UNSTRESSED
from ..marks.marks import FREE, Marks
from ..text.word_stress import has_word_stress


def word_levels(
    pins: Marks, phrases: Sequences, scores: np.ndarray, rank: Callable[[np.ndarray, Sequences], np.ndarray]
) -> np.ndarray:
    """[words] scores: [words] for being a nucleus. rank: scores the nuclei, given them and their sentences.

    Every phrase must have a word that its pins allow to be the nucleus.
    """
    sentences, levels = pins.analysis.sentences, UNSTRESSED + pins.analysis.once(has_word_stress)
    if LEVEL in pins:
        pinned = pins.by_word(LEVEL)
        levels = np.where(pinned == FREE, levels, pinned)
        scores = np.where(pinned == FREE, scores, np.where(pinned >= PHRASE_STRESS, np.inf, -np.inf))
    main = nuclei = phrases.argmax(scores)
    if phrases.count > sentences.count:
        groups = Sequences.from_ids(sentences.owner.take(nuclei))
        is_pinned = levels.take(nuclei) == SENTENCE_STRESS
        main = nuclei.take(groups.argmax(np.where(is_pinned, np.inf, rank(nuclei, groups))))
    levels[nuclei], levels[main] = PHRASE_STRESS, SENTENCE_STRESS
    return levels


def on_syllables(pins: Marks, levels: np.ndarray) -> np.ndarray:
    """[words] -> [syllables] Each level goes on its word's stressed syllable, or on the pinned one."""
    analysis, stressed = pins.analysis, pins.analysis.main_syllable
    if LEVEL in pins:
        stressed = np.where(pins.by_word(LEVEL) == FREE, stressed, analysis.syllables.argmax(pins[LEVEL]))
    values = np.full(analysis.syllables.size, UNSTRESSED)
    values[stressed] = levels
    return values
