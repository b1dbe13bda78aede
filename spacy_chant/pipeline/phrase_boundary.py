"""phrase_boundary: where a reader pauses."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import ChantError
from ..features import feature_set
from ..prosody.phrasing import Phrasing, adapt_phrasing, fit_phrasing
from ..prosody.slashes import PACES, slashes
from ..text.analysis import Analysis, analyse
from .columns import has
from .component import Component
from .scoring import marked_sentences
from .storage import Boundaries, read_boundaries, write_boundaries


def predict_boundaries(analysis: Analysis, model: Phrasing, pace: str) -> Boundaries:
    probability = model.probabilities(analysis)
    return Boundaries(slashes(analysis, probability, pace), probability)


class PhraseBoundary(Component[Phrasing]):
    kind = "phrase_boundary"
    uses_tags = True
    model_from_dict = staticmethod(Phrasing.from_dict)

    def __init__(
        self, nlp: Language, name: str, features: str, pace: str, scorer: Callable[..., dict[str, Any]] | None
    ) -> None:
        super().__init__(nlp, name, scorer)
        feature_set(features)
        self.features, self.pace = features, pace

    @property
    def pace(self) -> str:
        return self._pace

    @pace.setter
    def pace(self, pace: str) -> None:
        if pace not in PACES:
            raise ChantError(f"The pace is 'slow', 'natural' or 'fast', not {pace!r}.")
        self._pace = pace

    def annotate(self, docs: Sequence[Doc], analysis: Analysis) -> None:
        self.check_features(self.features, self.model.features)
        write_boundaries(docs, analysis, predict_boundaries(analysis, self.model, self.pace))

    def has_gold(self, doc: Doc, analysis: Analysis) -> bool:
        return bool(has([doc], analysis, "phrase_boundary").any())

    def fit(self, docs: Sequence[Doc], **settings: Any) -> Phrasing:
        return fit_phrasing(*_gold(docs), self.features, settings)

    def adapt(self, docs: Sequence[Doc]) -> Phrasing:
        return adapt_phrasing(*_gold(docs), self.model)


def _gold(docs: Sequence[Doc]) -> tuple[Analysis, np.ndarray, np.ndarray]:
    """The analysis, the share of readers who pause after each word, and which sentences are marked."""
    marked = np.concatenate([marked_sentences(doc, analyse([doc])) for doc in docs])
    analysis = analyse(docs)
    boundary, votes = read_boundaries(docs, analysis)
    return analysis, np.where(votes > 0, votes, boundary), marked[analysis.sentences.starts]
