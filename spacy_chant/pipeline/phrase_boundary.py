"""phrase_boundary: where a reader pauses."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..errors import ChantError
from ..features import FeatureSet
from ..features.boundary_features import BOUNDARIES
from ..marks.batch import Batch
from ..marks.from_doc import has_marks, read_marks
from ..marks.kinds import BOUNDARY
from ..marks.marks import Marks
from ..prosody import joint, phrasing
from ..prosody.phrasing import THRESHOLDS, Phrasing
from .component import Settings
from .reading_component import ReadingComponent
from .scoring import marked_sentences


class PhraseBoundary(ReadingComponent):
    factory, staged_class = "phrase_boundary", Phrasing

    @property
    def pace(self) -> str:
        return self._pace

    @pace.setter
    def pace(self, pace: str) -> None:
        if pace not in THRESHOLDS:
            raise ChantError(f"The pace is 'slow', 'natural' or 'fast', not {pace!r}.")
        self._pace = pace

    @property
    def staged_features(self) -> FeatureSet:
        """Format 1 had only staged models, and gave their features the name that the joint ones have."""
        return BOUNDARIES if self.is_joint else self.features

    def predict(self, batch: Batch) -> Marks:
        if not isinstance(self.model, Phrasing):
            return self.joint_boundaries(batch, self.pace)
        self.check_features(self.staged_features, self.model.crf.templates)
        return self.model.boundaries(batch.pins("reading"), self.staged_features, self.pace)

    def has_gold(self, batch: Batch) -> np.ndarray:
        return has_marks(batch, BOUNDARY) | self.has_soft_labels(batch)

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> Any:
        if self.is_joint:
            return self.learn_jointly(joint.untrained(self.features), gold, settings)
        return phrasing.fit_phrasing(
            gold.analysis, *_votes(gold), self.features, phrasing.SETTINGS | settings
        )

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> Any:
        if not isinstance(self.model, Phrasing):
            return self.learn_jointly(self.model, gold, joint.ADAPT | settings)
        return phrasing.adapt_phrasing(
            gold.analysis, *_votes(gold), self.staged_features, self.model, phrasing.ADAPT | settings
        )


def _votes(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """The share of readers who pause after each word, and which sentences are marked."""
    marks = read_marks(batch, [BOUNDARY])
    votes = marks.probabilities[BOUNDARY]
    return np.where(votes > 0, votes, marks[BOUNDARY]), marked_sentences(batch)[
        batch.analysis.sentences.starts
    ]
