"""From the probabilities of boundaries to slashes, by pace and by pins."""

import numpy as np

from ..crf import Graph, Lattice
from ..features import FeatureSet
from ..marks.kinds import BOUNDARY, LEVEL, PHRASE_STRESS
from ..marks.marks import FREE, Marks
from .phrasing import Phrasing

PACES = ("fast", "natural", "slow")


def predict_boundaries(
    pins: Marks, features: FeatureSet, model: Phrasing, pace: str, thresholds: dict[str, float]
) -> Marks:
    """A gap takes a slash where its probability is above the pace's threshold, so a slower pace only adds."""
    probability = model.probabilities(pins, features)
    boundary = probability > thresholds[pace]
    if pins.values:  # they can force a slash where it is unlikely, so each pace starts from the one before
        boundary[:] = False
        for faster in PACES[: PACES.index(pace) + 1]:
            boundary = honour_pins(pins, probability - thresholds[faster] + 100 * boundary)
    return Marks(pins.analysis, {BOUNDARY: boundary}, {BOUNDARY: probability})


def _nucleus_graph() -> Graph:
    """Phrasings in which each phrase can have a nucleus, and has no two pinned ones.

    A label is 2 * kind + boundary. A word's kind is 0 if it can't be a nucleus, 1 if it may, and 2 if it must.
    The state is the highest kind in the phrase so far.
    """
    state, kind, boundary = np.indices((3, 3, 2)).reshape(3, 3, 6)
    highest = np.maximum(state, kind)
    forbidden = (state + kind == 4) | ((highest == 0) & (boundary == 1))
    weight, final = (
        np.where(forbidden, -np.inf, 0).astype(np.float32),
        np.array([0, -np.inf, -np.inf], np.float32),
    )
    return Graph(2 * kind + boundary, highest * (1 - boundary), weight, final, np.array([0]))


def honour_pins(pins: Marks, preference: np.ndarray) -> np.ndarray:
    """[words] Boundaries where `preference` is above zero, changed as little as the pins allow."""
    analysis, level, boundary = pins.analysis, pins.by_word(LEVEL), pins[BOUNDARY]
    kind = np.where(level == FREE, 1, 2 * (level >= PHRASE_STRESS))
    emissions, word = np.full((analysis.size, 6), -np.inf, np.float32), np.arange(analysis.size)
    emissions[word, 2 * kind] = np.where((boundary > 0) | (analysis.sentences.after == 0), -np.inf, 0)
    emissions[word, 2 * kind + 1] = np.where((boundary == 0) | analysis.inseparable, -np.inf, preference)
    return Lattice(emissions, analysis.sentences, _nucleus_graph()).viterbi() % 2 > 0
