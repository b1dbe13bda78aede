"""chant_stress: the beats of each line, by a CRF."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..crf.adapt import DESCENT
from ..marks.batch import Batch
from ..marks.from_doc import read_values
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import Marks
from ..prosody import beats
from ..prosody.beats import BeatModel, BeatWeights
from ..registries import feature_sets, resolve
from .component import Component, Scorer, Settings


class ChantStress(Component[BeatWeights]):
    factory, style, model_class = "chant_stress", "chant", BeatWeights

    def __init__(self, nlp: Language, name: str, scorer: Scorer, features: Any) -> None:
        super().__init__(nlp, name, scorer)
        self.features = resolve(features, feature_sets)

    @property
    def beat_model(self) -> BeatModel:
        self.check_features(self.features, self.model.crf.templates)
        return BeatModel(self.features, self.model.crf)

    def predict(self, batch: Batch) -> Marks:
        lattice = beats.leave_lattice(batch, self.beat_model)
        values = {BEAT: lattice.best_beats(), RESTS: np.maximum(lattice.given[RESTS], 0)}
        return Marks(batch.analysis, values, {BEAT: lattice.probability})

    def has_gold(self, batch: Batch) -> np.ndarray:
        return batch.analysis.syllables.max(read_values(batch, BEAT))

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> BeatWeights:
        return BeatWeights(
            beats.fit_beats(gold.analysis, read_values(gold, BEAT), self.features, beats.SETTINGS | settings)
        )

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> BeatWeights:
        return BeatWeights(
            beats.adapt_beats(gold.analysis, read_values(gold, BEAT), self.beat_model, DESCENT | settings)
        )
