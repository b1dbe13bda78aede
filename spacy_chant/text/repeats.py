"""The parts of a chant's lines, and which lines and parts come again."""

import numpy as np

from ..crf import Sequences
from .analysis import Analysis
from .signs import PAUSE


def line_parts(analysis: Analysis) -> Sequences:
    """The words of each line, divided at its punctuation."""
    return Sequences.from_lasts((analysis.gap & PAUSE > 0) | (analysis.lines.after == 0))


def first_alike(analysis: Analysis, groups: Sequences) -> np.ndarray:
    """[groups] The first group of its stanza with the same words, said alike: itself, unless it is a repeat."""
    words = analysis.words
    sounds = (words["word"] ^ words["pattern"] << 16) * (2 * groups.before + 1)
    keys = groups.sum(sounds) + (analysis.stanzas.owner.take(groups.starts) << 44)
    order = keys.argsort(kind="stable")
    alike, first = Sequences.from_ids(keys.take(order)), np.empty(groups.count, np.intp)
    first[order] = alike.spread(order.take(alike.starts))
    return first


def same_place(groups: Sequences, first: np.ndarray) -> np.ndarray:
    """[n] The position that each repeats. first: [groups], as `first_alike` gives it."""
    return groups.spread(groups.starts.take(first)) + groups.before
