"""The first paper's hidden Markov model: trigrams of stress labels, each label emitting a tag."""

import numpy as np

from spacy_chant.crf import Graph, Lattice, Sequences
from spacy_chant.text.tagger import TAGS

EDGE = 2  # beside the labels 0 and 1: before a line's first word, or after its last


def _log_shares(counts: np.ndarray) -> np.ndarray:
    """Along the last axis, with add-one smoothing."""
    return np.log((counts + 1) / (counts + 1).sum(axis=-1, keepdims=True)).astype(np.float32)


class HMM:
    def __init__(self, tags: np.ndarray, stressed: np.ndarray, lines: Sequences) -> None:
        """tags, stressed: [words]."""
        label, last = stressed.astype(np.intp), lines.ends - 1
        previous, earlier = (np.where(lines.before >= back, np.roll(label, back), EDGE) for back in (1, 2))
        trigrams, emitted = np.zeros((3, 3, 3)), np.zeros((2, len(TAGS)))
        np.add.at(trigrams, (earlier, previous, label), 1)
        np.add.at(trigrams, (previous[last], label[last], EDGE), 1)
        np.add.at(emitted, (label, tags), 1)
        self.emissions = _log_shares(emitted).T  # [tags, 2]

        # A state is the last two labels, as 3 * earlier + previous.
        transitions = _log_shares(trigrams).reshape(9, 3)
        state, arc = np.indices((9, 2))
        start = np.array([3 * EDGE + EDGE])
        self.graph = Graph(arc, 3 * (state % 3) + arc, transitions[:, :EDGE], transitions[:, EDGE], start)

    def stressed(self, tags: np.ndarray, lines: Sequences) -> np.ndarray:
        """[words] The likeliest labels."""
        return Lattice(self.emissions[tags], lines, self.graph).best().labels[:, 0] > 0
