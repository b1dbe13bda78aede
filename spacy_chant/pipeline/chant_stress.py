"""chant_stress: the beats of each line, by a CRF."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..features import feature_set
from ..prosody.beats import BeatLattice, BeatModel, adapt_beats, fit_beats
from ..text.analysis import Analysis, analyse
from ..text.masks import Masks
from .component import Component
from .storage import Beats, read_beats, write_beats


class ChantStress(Component[BeatModel]):
    kind = "chant_stress"
    model_from_dict = staticmethod(BeatModel.from_dict)

    def __init__(
        self, nlp: Language, name: str, features: str, scorer: Callable[..., dict[str, Any]] | None
    ) -> None:
        super().__init__(nlp, name, scorer)
        feature_set(features)
        self.features = features
        self.n_wanted = 1
        """How many readings of a line a later component asks for, so that one search serves both."""

    def lattice(self, analysis: Analysis) -> BeatLattice:
        self.check_features(self.features, self.model.features)
        return analysis.once(BeatLattice, self.model)

    def predict(self, analysis: Analysis) -> Beats:
        lattice = self.lattice(analysis)
        return Beats(
            lattice.best(self.n_wanted).beats[:, 0],
            np.maximum(analysis.once(Masks).rests, 0),
            lattice.probability,
        )

    def annotate(self, docs: Sequence[Doc], analysis: Analysis) -> None:
        write_beats(docs, analysis, self.predict(analysis))

    def has_gold(self, doc: Doc, analysis: Analysis) -> bool:
        return bool(read_beats([doc], analysis).beat.any())

    def fit(self, docs: Sequence[Doc], **settings: Any) -> BeatModel:
        analysis = analyse(docs)
        return fit_beats(analysis, read_beats(docs, analysis).beat, self.features, settings)

    def adapt(self, docs: Sequence[Doc]) -> BeatModel:
        analysis = analyse(docs)
        return adapt_beats(analysis, read_beats(docs, analysis).beat, self.model)
