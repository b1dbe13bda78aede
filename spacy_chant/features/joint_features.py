"""The default features for reading, which serve slashes and nuclei together.

The phrases aren't known yet, so a word's place among its rivals is measured up to the next punctuation mark.
"""

from functools import cache, partial
from typing import Any

import numpy as np

from ..crf import Columns, Sequences, store
from ..crf.index import Index
from ..text.analysis import Analysis
from .boundary_features import boundary_columns
from .feature_set import FeatureSet
from .nucleus_features import nucleus_columns
from .words import pauses


class JointFeatures(FeatureSet):
    """Features for the one CRF that has both slashes and nuclei in its labels. `columns` takes only the analysis."""


class WordClasses:
    """Clusters of words with similar embeddings: a broad and a narrow class for each, from 1."""

    def __init__(self, ids: np.ndarray, classes: np.ndarray) -> None:
        """ids: [F] sorted. classes: [2, F]."""
        self._index, self._classes = Index(ids), np.pad(classes, ((0, 0), (1, 1)))

    def of(self, words: np.ndarray, lemmas: np.ndarray) -> np.ndarray:
        """[2, n] The word's classes, or else its lemma's, or else 0."""
        own, lemma = self._index.rows(np.array([words, lemmas], np.uint32))
        return self._classes.take(np.where(own, own, lemma), 1)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "WordClasses":
        return cls(data["ids"], data["classes"])


def joint_columns(analysis: Analysis, memory: int) -> Columns:
    words = analysis.words
    runs = Sequences.from_lasts((analysis.once(pauses) > 0) | (analysis.sentences.after == 0))
    broad, narrow = store.shipped("classes", WordClasses).of(words["head"], words["lemma"])
    return {
        **nucleus_columns(analysis, runs, memory),
        **boundary_columns(analysis),
        "broad": broad,
        "narrow": narrow,
        "suffix": words["suffix"] & 0xFFFFFF,
        "frequency": words["frequency"],
    }


# fmt: off
TEMPLATES = (
    # The words and tags
    "word", "word[1]", "word[2]", "word after", "word tag[1]", "word coarse[-1] pause[-1]", "tag", "suffix tag",
    "tag[-1] tag", "tag tag[1]", "tag[1] tag[2] tag[3]", "small[-1] small", "small[1] tag[2]",
    "coarse[-1] coarse coarse[1]", "coarse coarse[1] coarse[2]", "usual tag usual[1] new_after",
    "narrow", "narrow[1]", "narrow coarse[1]", "coarse narrow[1]", "broad broad[1]",
    "frequency frequency[1] coarse coarse[1]",
    # The shape of the sentence
    "syllables_before", "syllables_after", "before after", "coarse[1] before", "small[1] after",
    "coarse[1] clause_after clause_verbs", "coarse[1] opener verbs_behind",
    "coarse[1] before next_stretch", "coarse[1] next_is_subject",
    "chunk next1 next2", "next1 next2 next3", "back chunk next1",
    "pause left address[1]", "pause reports", "pause coarse coarse[1]", "pause commas left",
    "reports[-1] commas left pause[-1]",
    # Why the stress may pass a word by
    "role later", "coarse later", "role[-1] role role[1]", "role role[1] role[2] role[3]",
    "role[1] role[2] next_stretch", "role lemma[1]", "lemma[-1] role", "lemma lemma[1]", "sense role[1]",
    "role sense[1]", "pair coarse", "pair[-1] coarse[-1]", "phrasal nouns role[-1]", "event verb",
    # What has been said or asked
    "given coarse new_after", "given asked new_before", "swap coarse new_after", "returns role new_after",
    "prompt given coarse", "negated given coarse", "type coarse new_after",
)
# fmt: on


@cache
def joint_features(memory: int) -> JointFeatures:
    return JointFeatures(partial(joint_columns, memory=memory), TEMPLATES)
