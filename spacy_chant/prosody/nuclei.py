"""The staged CRFs for stress, as in Zhao et al.: given the phrases, each one's nucleus, and then the main one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..crf import CRF, Sequences, exactly_one
from ..crf.adapt import DESCENT, adapt
from ..crf.train import train
from ..features import FeatureSet
from ..marks.kinds import BOUNDARY, LEVEL, PHRASE_STRESS, SENTENCE_STRESS, UNSTRESSED
from ..marks.marks import FREE, Marks
from ..text.word_stress import has_word_stress
from .levels import word_levels

# A label says where a word stands to the stress, so the words that a stress skips have weights of their own.
LABELS = ("before", "stress", "after")
LEVELS = (PHRASE_STRESS, SENTENCE_STRESS)
SETTINGS: dict[str, Any] = {
    "c1": 0.03,
    "c2": 0.7,
    "max_iterations": 100,
    "exactly_one": True,
}
ADAPT = DESCENT | {"rate": 0.03}

Features = tuple[FeatureSet, FeatureSet]  # for phrase stress and for sentence stress


@dataclass(frozen=True, eq=False)
class Nuclei:
    crfs: tuple[CRF, ...]  # over the words of a phrase, and over the nuclei of a sentence

    @property
    def is_constrained(self) -> bool:
        """If not, both CRFs label a sentence's words freely, as in Zhao et al., and phrases are only features."""
        return len(self.crfs[0].labels) == len(LABELS)

    def levels(self, pins: Marks, phrases: Sequences, features: Features) -> np.ndarray:
        """[words] 1 to 4."""
        analysis, (phrase_crf, sentence_crf) = pins.analysis, self.crfs
        if not self.is_constrained:
            levels, pinned = UNSTRESSED + analysis.once(has_word_stress), pins.by_word(LEVEL)
            for level, chosen, crf in zip(LEVELS, features, self.crfs):
                levels[crf.predict(chosen.columns(analysis, phrases), analysis.sentences) > 0] = level
            return np.where(pinned == FREE, levels, pinned)

        def rank(nuclei: np.ndarray, sentences: Sequences) -> np.ndarray:
            ids = sentence_crf.templates.ids(features[1].columns(analysis, phrases), phrases, nuclei)
            return exactly_one(sentence_crf.weights.score(ids), sentences, sentence_crf.transitions)

        emissions = phrase_crf.emissions(features[0].columns(analysis, phrases), phrases)
        return word_levels(pins, phrases, exactly_one(emissions, phrases, phrase_crf.transitions), rank)

    def to_dict(self) -> dict[str, Any]:
        return {"phrase_crf": self.crfs[0].to_dict(), "sentence_crf": self.crfs[1].to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Nuclei":
        return cls((CRF.from_dict(data["phrase_crf"]), CRF.from_dict(data["sentence_crf"])))


def _examples(
    gold: Marks, level: int, features: FeatureSet, constrained: bool
) -> tuple[np.ndarray, np.ndarray, Sequences]:
    """The feature ids, labels and sequences that teach one level."""
    analysis, sentences = gold.analysis, gold.analysis.sentences
    levels, phrases = gold.by_word(LEVEL), Sequences.from_lasts(gold[BOUNDARY])
    columns = features.columns(analysis, phrases)
    if not constrained:
        at, kept = sentences.select(sentences.max(levels) >= PHRASE_STRESS)
        return features.templates.ids(columns, sentences, at), (levels[at] >= level).astype(np.intp), kept
    words, groups = np.arange(analysis.size), phrases
    if level == SENTENCE_STRESS:
        words = (levels >= PHRASE_STRESS).nonzero()[0]
        groups = Sequences.from_ids(sentences.owner[words])
    marked = levels[words] >= level
    at, kept = groups.select(groups.sum(marked) == 1)
    labels = marked + 2 * groups.count_before(marked)
    return features.templates.ids(columns, phrases, words[at]), labels[at], kept


def fit_nuclei(gold: Marks, features: Features, settings: dict[str, Any]) -> Nuclei:
    settings = dict(settings)
    constrained = bool(settings.pop("exactly_one"))
    labels = LABELS if constrained else LABELS[:2]
    examples = (_examples(gold, level, chosen, constrained) for level, chosen in zip(LEVELS, features))
    return Nuclei(
        tuple(train(labels, chosen.templates, *each, settings) for chosen, each in zip(features, examples))
    )


def adapt_nuclei(gold: Marks, features: Features, model: Nuclei, settings: dict[str, Any]) -> Nuclei:
    examples = (
        _examples(gold, level, chosen, model.is_constrained) for level, chosen in zip(LEVELS, features)
    )
    return Nuclei(tuple(adapt(crf, *each, **settings) for crf, each in zip(model.crfs, examples)))
