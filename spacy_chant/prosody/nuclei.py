"""The CRFs that choose each phrase's nucleus, and each sentence's main one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..crf import CRF, Lattice, Sequences, Templates, exactly_one
from ..crf.adapt import adapt
from ..crf.train import train
from ..errors import PinError
from ..features import feature_set
from ..text.analysis import Analysis
from ..text.levels import PHRASE_STRESS, SENTENCE_STRESS, word_levels
from ..text.masks import FREE, Masks

# A label says where a word stands to the stress, so the words that a stress skips have weights of their own.
LABELS = ("before", "stress", "after")
SETTINGS = {"c1": 0.03, "c2": 0.7, "max_iterations": 100, "exactly_one": True}

Lesson = tuple[np.ndarray, np.ndarray, Sequences]  # feature ids, labels, sequences


@dataclass(frozen=True, eq=False)
class Nuclei:
    phrase_features: str
    sentence_features: str
    phrase_crf: CRF  # over the words of a phrase
    sentence_crf: CRF  # over the nuclei of a sentence

    @property
    def is_constrained(self) -> bool:
        """If not, both CRFs label a sentence's words freely, as in Zhao et al., and phrases are only features."""
        return len(self.phrase_crf.labels) == len(LABELS)

    def levels(self, analysis: Analysis, phrases: Sequences) -> np.ndarray:
        """[words] 1 to 4. Every phrase must have a word that its pins allow to be the nucleus."""
        levels = word_levels(analysis)
        pinned = analysis.once(Masks).level if analysis.pins else None
        if not self.is_constrained:
            for level, features, crf in self._parts():
                ids = _ids(analysis, phrases, features, crf.templates, analysis.sentences)
                levels[
                    Lattice(crf.weights.score(ids), analysis.sentences, crf.graph).best().labels[:, 0] > 0
                ] = level
            return levels if pinned is None else np.where(pinned == FREE, levels, pinned)

        ids = _ids(analysis, phrases, self.phrase_features, self.phrase_crf.templates, phrases)
        scores = exactly_one(self.phrase_crf.weights.score(ids), phrases, self.phrase_crf.transitions)
        if pinned is not None:
            scores = np.where(pinned == FREE, scores, np.where(pinned >= PHRASE_STRESS, np.inf, -np.inf))
            levels = np.where(pinned == FREE, levels, pinned)
        nuclei = phrases.argmax(scores)
        levels[nuclei] = PHRASE_STRESS
        levels[self._main_nuclei(analysis, phrases, nuclei, pinned)] = SENTENCE_STRESS
        return levels

    def _main_nuclei(
        self, analysis: Analysis, phrases: Sequences, nuclei: np.ndarray, pinned: np.ndarray | None
    ) -> np.ndarray:
        if phrases.count == analysis.sentences.count:
            return nuclei
        groups = Sequences.from_ids(analysis.sentences.owner.take(nuclei))
        ids = _ids(analysis, phrases, self.sentence_features, self.sentence_crf.templates, phrases, nuclei)
        scores = exactly_one(self.sentence_crf.weights.score(ids), groups, self.sentence_crf.transitions)
        if pinned is not None:
            is_main = pinned[nuclei] == SENTENCE_STRESS
            if (twice := is_main & (groups.count_before(is_main) > 0)).any():
                word = analysis.text_of(nuclei[twice.argmax()])
                raise PinError(
                    f"The pin on {word!r} contradicts another: a sentence has only one ^^. Remove one."
                )
            scores[is_main] = np.inf
        return nuclei.take(groups.argmax(scores))

    def _parts(self) -> list[tuple[int, str, CRF]]:
        return [
            (PHRASE_STRESS, self.phrase_features, self.phrase_crf),
            (SENTENCE_STRESS, self.sentence_features, self.sentence_crf),
        ]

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


def _ids(
    analysis: Analysis,
    phrases: Sequences,
    features: str,
    templates: Templates,
    windows: Sequences,
    at: np.ndarray | None = None,
) -> np.ndarray:
    return templates.ids(feature_set(features).columns(analysis, phrases), windows, at)


def _lesson(
    analysis: Analysis,
    phrases: Sequences,
    gold: np.ndarray,
    level: int,
    features: str,
    templates: Templates,
    constrained: bool,
) -> Lesson:
    """What teaches one level. gold: [words] levels."""
    sentences = analysis.sentences
    if not constrained:
        at, kept = sentences.select(sentences.sum(gold >= PHRASE_STRESS) > 0)
        return (
            _ids(analysis, phrases, features, templates, sentences, at),
            (gold[at] >= level).astype(np.intp),
            kept,
        )
    words, groups = np.arange(analysis.size), phrases
    if level == SENTENCE_STRESS:
        words = (gold >= PHRASE_STRESS).nonzero()[0]
        groups = Sequences.from_ids(sentences.owner[words])
    marked = gold[words] >= level
    at, kept = groups.select(groups.sum(marked) == 1)
    labels = marked + 2 * groups.count_before(marked)
    return _ids(analysis, phrases, features, templates, phrases, words[at]), labels[at], kept


def fit_nuclei(
    analysis: Analysis,
    phrases: Sequences,
    gold: np.ndarray,
    features: tuple[str, str],
    settings: dict[str, Any],
) -> Nuclei:
    """features: for phrase stress and for sentence stress."""
    settings, crfs = SETTINGS | settings, []
    constrained = bool(settings.pop("exactly_one"))
    for level, name in zip((PHRASE_STRESS, SENTENCE_STRESS), features):
        templates = feature_set(name).templates
        lesson = _lesson(analysis, phrases, gold, level, name, templates, constrained)
        crfs.append(train(LABELS if constrained else LABELS[:2], templates, *lesson, settings))
    return Nuclei(*features, *crfs)


def adapt_nuclei(analysis: Analysis, phrases: Sequences, gold: np.ndarray, model: Nuclei) -> Nuclei:
    phrase_crf, sentence_crf = (
        adapt(
            crf,
            *_lesson(analysis, phrases, gold, level, features, crf.templates, model.is_constrained),
            rate=0.03,
        )
        for level, features, crf in model._parts()
    )
    return replace(model, phrase_crf=phrase_crf, sentence_crf=sentence_crf)
