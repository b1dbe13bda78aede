"""From the probabilities of boundaries to slashes, by pace and by pins."""

import numpy as np

from ..crf import Graph, Lattice
from ..errors import PinError
from ..text.analysis import Analysis
from ..text.levels import PHRASE_STRESS
from ..text.masks import FREE, Masks

PACES = {"fast": 0.8, "natural": 0.42, "slow": 0.12}
"""A gap takes a slash where its probability is above this."""


def slashes(analysis: Analysis, probability: np.ndarray, pace: str) -> np.ndarray:
    """[words] Where phrases end. A slower pace keeps all the slashes of a faster one."""
    if not analysis.pins:
        return probability > PACES[pace]
    # Pins can force a slash where it is unlikely, so each pace starts from the one before.
    boundary = np.zeros(analysis.size, bool)
    for name, threshold in PACES.items():
        boundary = honour_pins(analysis, probability - threshold + 100 * boundary)
        if name == pace:
            break
    return boundary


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


def honour_pins(analysis: Analysis, preference: np.ndarray) -> np.ndarray:
    """[words] Boundaries where `preference` is above zero, changed as little as the pins allow."""
    sentences, masks = analysis.sentences, analysis.once(Masks)
    is_last = sentences.after == 0
    if (refused := is_last & (masks.boundary == 0)).any():
        last = analysis.text_of(refused.argmax())
        raise PinError(
            f"{last!r} ends a sentence, so it ends a phrase too. Remove the pin that says otherwise."
        )
    kind = np.where(masks.level == FREE, 1, 2 * (masks.level >= PHRASE_STRESS))
    emissions, word = np.full((analysis.size, 6), -np.inf, np.float32), np.arange(analysis.size)
    emissions[word, 2 * kind] = np.where((masks.boundary > 0) | is_last, -np.inf, 0)
    emissions[word, 2 * kind + 1] = np.where(
        (masks.boundary == 0) | analysis.inseparable, -np.inf, preference
    )
    paths = Lattice(emissions, sentences, _nucleus_graph()).best()
    if np.isinf(paths.scores).any():
        first = analysis.text_of(sentences.starts[paths.scores.argmin()])
        raise PinError(
            f"The pins in the sentence that starts with {first!r} contradict each other: "
            "each phrase needs exactly one stressed word. Remove a pin."
        )
    return paths.labels[:, 0] % 2 > 0
