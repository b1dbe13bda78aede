"""What the encoders learn: five probabilities for each unit."""

import numpy as np

from spacy_chant.prosody.encoder import ANY_SLASH, SLOW_NUCLEUS

from .labelling import Labelling, sentence_lasts
from .units import flag_units, unit_at, unit_spans


def probabilities_of(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))


def gold_targets(text: str, labelling: Labelling, marks_slow: bool = True) -> np.ndarray:
    """[units, 5]: 1, 0, or NaN where the labels don't say. The end of a sentence counts as a slash.

    marks_slow: whether the labeller told slow slashes from natural ones.
    """
    spans = unit_spans(text)
    lasts = sentence_lasts(text, labelling)
    slash = flag_units(spans, labelling.slashes, slashes=True) | lasts
    any_slash = slash | flag_units(spans, labelling.slow_slashes, slashes=True)
    slow_nucleus, stress = flag_units(spans, labelling.nuclei), flag_units(spans, labelling.stresses)

    phrase = np.cumsum(slash) - slash
    last_nucleus = np.full(phrase[-1] + 1, -1)
    np.maximum.at(last_nucleus, phrase[slow_nucleus], slow_nucleus.nonzero()[0])
    place = np.arange(len(spans)) - last_nucleus[phrase]
    targets = np.stack([slash, any_slash, place == 0, slow_nucleus, stress], 1).astype(np.float32)

    if not marks_slow:  # a slow reader may divide a phrase before its nucleus
        targets[place < 0, ANY_SLASH] = targets[place < 0, SLOW_NUCLEUS] = np.nan
    return targets


def over_words(text: str, values: np.ndarray, word_starts: np.ndarray) -> np.ndarray:
    """[units, 5] -> [words, 5] probabilities. A unit's last word takes its marks, and a word in none gets NaN."""
    spans = unit_spans(text)
    unit = unit_at(spans, word_starts)
    unit[(word_starts < spans[unit, 0]) | (word_starts >= spans[unit, 1])] = -1
    is_last = np.append(unit[1:] != unit[:-1], True)
    return np.where(unit[:, None] < 0, np.nan, values[unit] * is_last[:, None]).astype(np.float32)
