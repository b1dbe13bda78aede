"""phrase_boundary: where a reader pauses."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..errors import ChantError
from ..marks.batch import Batch
from ..marks.from_doc import has_marks, read_marks
from ..marks.kinds import BOUNDARY
from ..marks.marks import Marks
from ..prosody import phrasing
from ..prosody.phrasing import Phrasing
from ..prosody.slashes import PACES, predict_boundaries
from ..registries import feature_sets, resolve
from .component import Component, Scorer, Settings
from .scoring import marked_sentences


class PhraseBoundary(Component[Phrasing]):
    factory, style, model_class, default_settings = "phrase_boundary", "reading", Phrasing, phrasing.SETTINGS

    def __init__(
        self, nlp: Language, name: str, scorer: Scorer, features: Any, pace: str, thresholds: dict[str, float]
    ) -> None:
        super().__init__(nlp, name, scorer)
        self.features, self.pace, self.thresholds = resolve(features, feature_sets), pace, thresholds

    @property
    def pace(self) -> str:
        return self._pace

    @pace.setter
    def pace(self, pace: str) -> None:
        if pace not in PACES:
            raise ChantError(f"The pace is 'slow', 'natural' or 'fast', not {pace!r}.")
        self._pace = pace

    def predict(self, batch: Batch) -> Marks:
        self.check_features(self.features, self.model.crf)
        return predict_boundaries(
            batch.pins("reading"), self.features, self.model, self.pace, self.thresholds
        )

    def has_gold(self, batch: Batch) -> np.ndarray:
        return has_marks(batch, BOUNDARY)

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> Phrasing:
        return phrasing.fit_phrasing(gold.analysis, *_gold(gold), self.features, settings)

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> Phrasing:
        return phrasing.adapt_phrasing(gold.analysis, *_gold(gold), self.features, self.model, settings)


def _gold(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """The share of readers who pause after each word, and which sentences are marked."""
    marks = read_marks(batch, [BOUNDARY])
    votes = marks.probabilities[BOUNDARY]
    return np.where(votes > 0, votes, marks[BOUNDARY]), marked_sentences(batch)[
        batch.analysis.sentences.starts
    ]
