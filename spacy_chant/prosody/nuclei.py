"""The CRFs that choose each phrase's nucleus, and each sentence's main one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..crf import CRF, Sequences, Templates, exactly_one
from ..crf.adapt import adapt
from ..crf.train import train
from ..errors import PinError
from ..features import feature_set
from ..text import levels
from ..text.analysis import Analysis
from ..text.masks import FREE, Masks

# A label says where a word stands to the stress, so the words that a stress skips have weights of their own.
LABELS = ("before", "stress", "after")
SETTINGS = {"c1": 0.05, "c2": 1.0, "max_iterations": 80}


@dataclass(frozen=True, eq=False)
class Nuclei:
    phrase_features: str
    sentence_features: str
    phrase_crf: CRF  # over the words of a phrase
    sentence_crf: CRF  # over the nuclei of a sentence

    def word_levels(self, analysis: Analysis, phrases: Sequences) -> np.ndarray:
        """[words] 1 to 4. Every phrase must have a word that its pins allow to be the nucleus."""
        word_levels, sentences = levels.word_levels(analysis), analysis.sentences
        pinned = analysis.once(Masks).level if analysis.pins else None
        ids = _word_ids(analysis, phrases, self.phrase_features, self.phrase_crf.templates)
        scores = exactly_one(self.phrase_crf.weights.score(ids), phrases, self.phrase_crf.transitions)
        if pinned is not None:
            scores = np.where(
                pinned == FREE, scores, np.where(pinned >= levels.PHRASE_STRESS, np.inf, -np.inf)
            )
            word_levels = np.where(pinned == FREE, word_levels, pinned)
        nuclei = phrases.argmax(scores)

        groups = Sequences.from_ids(sentences.owner.take(nuclei))
        ids = _word_ids(analysis, phrases, self.sentence_features, self.sentence_crf.templates).take(
            nuclei, axis=1
        )
        scores = exactly_one(self.sentence_crf.weights.score(ids), groups, self.sentence_crf.transitions)
        if pinned is not None:
            is_main = pinned[nuclei] == levels.SENTENCE_STRESS
            if (twice := is_main & (groups.count_before(is_main) > 0)).any():
                word = analysis.text_of(nuclei[twice.argmax()])
                raise PinError(
                    f"The pin on {word!r} contradicts another: a sentence has only one ^^. Remove one."
                )
            scores[is_main] = np.inf
        word_levels[nuclei] = levels.PHRASE_STRESS
        word_levels[nuclei.take(groups.argmax(scores))] = levels.SENTENCE_STRESS
        return word_levels

    def to_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "phrase_crf": self.phrase_crf.to_dict(),
            "sentence_crf": self.sentence_crf.to_dict(),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Nuclei":
        crfs = CRF.from_dict(data["phrase_crf"]), CRF.from_dict(data["sentence_crf"])
        return cls(data["phrase_features"], data["sentence_features"], *crfs)


def _word_ids(analysis: Analysis, phrases: Sequences, features: str, templates: Templates) -> np.ndarray:
    """[T, words] Windows stop at the ends of phrases."""
    return templates.ids(analysis.once(feature_set(features).columns, phrases), phrases)


def _lessons(
    ids: np.ndarray, marked: np.ndarray, groups: Sequences
) -> tuple[np.ndarray, np.ndarray, Sequences]:
    """Feature ids, labels and sequences, for the groups that have exactly one mark."""
    at, kept = groups.select(groups.sum(marked) == 1)
    return ids[:, at], (marked + 2 * groups.count_before(marked))[at], kept


def _both_lessons(
    analysis: Analysis,
    phrases: Sequences,
    gold: np.ndarray,
    features: Sequence[str],
    templates: Sequence[Templates],
) -> list[tuple[np.ndarray, np.ndarray, Sequences]]:
    phrase_ids, sentence_ids = (_word_ids(analysis, phrases, *pair) for pair in zip(features, templates))
    nuclei = (gold >= levels.PHRASE_STRESS).nonzero()[0]
    groups = Sequences.from_ids(analysis.sentences.owner[nuclei])
    return [
        _lessons(phrase_ids, gold >= levels.PHRASE_STRESS, phrases),
        _lessons(sentence_ids[:, nuclei], gold[nuclei] == levels.SENTENCE_STRESS, groups),
    ]


def fit_nuclei(
    analysis: Analysis,
    phrases: Sequences,
    gold: np.ndarray,
    features: tuple[str, str],
    settings: dict[str, Any],
) -> Nuclei:
    """gold: [words] levels. features: for phrase stress and for sentence stress."""
    templates = [feature_set(name).templates for name in features]
    lessons = _both_lessons(analysis, phrases, gold, features, templates)
    return Nuclei(
        *features,
        *(train(LABELS, each, *lesson, SETTINGS | settings) for each, lesson in zip(templates, lessons)),
    )


def adapt_nuclei(analysis: Analysis, phrases: Sequences, gold: np.ndarray, model: Nuclei) -> Nuclei:
    features, crfs = (model.phrase_features, model.sentence_features), (model.phrase_crf, model.sentence_crf)
    lessons = _both_lessons(analysis, phrases, gold, features, [crf.templates for crf in crfs])
    return Nuclei(*features, *(adapt(crf, *lesson) for crf, lesson in zip(crfs, lessons)))
