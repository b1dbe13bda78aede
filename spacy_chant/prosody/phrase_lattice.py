"""The lattice that chooses slashes and nuclei together: each phrase has one nucleus, and few phrases are long."""

from functools import lru_cache

import numpy as np

from ..crf import Graph, Lattice
from ..marks.kinds import BOUNDARY, LEVEL, PHRASE_STRESS
from ..marks.marks import FREE, Marks

# A label says where a word stands to its phrase's nucleus, and whether the phrase ends with it.
BEFORE, ON, AFTER = range(3)
PLACE = np.array([BEFORE, ON, AFTER, ON, AFTER])
ENDS = np.array([False, False, False, True, True])
_FIRST_END = 3
_SET_APART = 100  # the score for a pause that the layout shows: only a pin outweighs it


@lru_cache(maxsize=8)
def _graph(longest: int, cost: float) -> Graph:
    """A state is the phrase's length so far, and whether it has its nucleus. Each word past `longest` costs."""
    length, has_nucleus = np.divmod(np.arange(2 * longest + 2)[:, None], 2)
    label = np.where(has_nucleus, [2, 4, 4], [0, 1, 3])
    target = np.where(ENDS[label], 0, 2 * np.minimum(length + 1, longest) + (PLACE[label] != BEFORE))
    weight = np.where(length < longest, 0, -cost) * np.ones(label.shape)
    final = np.where(np.arange(len(label)) == 0, 0, -np.inf)
    return Graph(label, target, weight.astype(np.float32), final.astype(np.float32), np.array([0]))


def best_boundaries(
    pins: Marks, gain: np.ndarray, by_place: np.ndarray | None = None, longest: int = 1, cost: float = 0.0
) -> np.ndarray:
    """[words] Where the best phrasing that the pins allow ends its phrases.

    gain: [words] the score for a slash after each. by_place: [words, 3] for standing before, on and after a nucleus.
    """
    analysis = pins.analysis
    emissions = (
        np.zeros((analysis.size, len(PLACE)), np.float32) if by_place is None else by_place.take(PLACE, 1)
    )
    emissions[:, _FIRST_END:] += np.where(
        analysis.inseparable, -np.inf, gain + _SET_APART * analysis.set_apart
    )[:, None]
    if BOUNDARY in pins:
        emissions[pins[BOUNDARY][:, None] == ~ENDS] = -np.inf
    if LEVEL in pins:
        level = pins.by_word(LEVEL)[:, None]
        emissions[(level != FREE) & ((level >= PHRASE_STRESS) != (PLACE == ON))] = -np.inf
    return ENDS.take(Lattice(emissions, analysis.sentences, _graph(longest, cost)).viterbi())
