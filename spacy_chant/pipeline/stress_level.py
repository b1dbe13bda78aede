"""stress_level: four levels of stress for every syllable."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..crf import Sequences
from ..features import feature_set
from ..prosody.nuclei import Nuclei, adapt_nuclei, fit_nuclei
from ..prosody.slashes import honour_pins
from ..text.analysis import Analysis, analyse
from ..text.levels import PHRASE_STRESS, stressed_syllable, syllable_levels
from ..text.masks import Masks
from .columns import has
from .component import Component
from .phrase_boundary import PhraseBoundary, predict_boundaries
from .storage import Boundaries, read_boundaries, read_boundary, read_levels, write_boundaries, write_levels


class StressLevel(Component[Nuclei]):
    kind = "stress_level"
    uses_tags = True
    model_from_dict = staticmethod(Nuclei.from_dict)

    def __init__(
        self,
        nlp: Language,
        name: str,
        phrase_features: str,
        sentence_features: str,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        super().__init__(nlp, name, scorer)
        self.features = (phrase_features, sentence_features)
        for features in self.features:
            feature_set(features)

    def annotate(self, docs: Sequence[Doc], analysis: Analysis) -> None:
        model = self.model
        self.check_features(
            " and ".join(self.features), f"{model.phrase_features} and {model.sentence_features}"
        )
        levels = model.levels(analysis, Sequences.from_lasts(_find_phrases(docs, analysis)))
        stressed = analysis.once(Masks).stressed if analysis.pins else stressed_syllable(analysis)
        write_levels(docs, analysis, syllable_levels(analysis, levels, stressed))

    def has_gold(self, doc: Doc, analysis: Analysis) -> bool:
        return bool((read_levels([doc], analysis) >= PHRASE_STRESS).any())

    def fit(self, docs: Sequence[Doc], **settings: Any) -> Nuclei:
        return fit_nuclei(*_gold(docs), self.features, settings)

    def adapt(self, docs: Sequence[Doc]) -> Nuclei:
        return adapt_nuclei(*_gold(docs), self.model)


def _find_phrases(docs: Sequence[Doc], analysis: Analysis) -> np.ndarray:
    """[words] The boundaries that the Docs have. A Doc with none gets them from the shipped model."""
    is_given = has(docs, analysis, "phrase_boundary")
    if is_given.all() and not analysis.pins:
        return read_boundary(docs, analysis)
    found = predict_boundaries(analysis, PhraseBoundary.shipped(), "natural")
    if is_given.any():
        given = read_boundaries(docs, analysis)
        boundary = np.where(is_given, given.boundary, found.boundary)
        boundary = honour_pins(analysis, boundary - 0.5 + found.probability / 4)
        found = Boundaries(boundary, np.where(is_given, given.probability, found.probability))
    write_boundaries(docs, analysis, found)
    return found.boundary


def _gold(docs: Sequence[Doc]) -> tuple[Analysis, Sequences, np.ndarray]:
    analysis = analyse(docs)
    levels = np.maximum.reduceat(read_levels(docs, analysis), analysis.syllables.starts)
    return analysis, Sequences.from_lasts(read_boundary(docs, analysis)), levels
