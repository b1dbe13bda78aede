"""chant_stress: the beats of each line, by a CRF."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..crf.adapt import DESCENT
from ..marks.batch import Batch
from ..marks.from_doc import read_marks, read_values
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import Marks
from ..prosody import beats
from ..prosody.beats import BeatModel, BeatWeights
from ..prosody.speech_rules import as_spoken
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
        return BeatModel(self.features, self.model.crf, self.model.is_spoken)

    def predict(self, batch: Batch) -> Marks:
        lattice = beats.leave_lattice(batch, self.beat_model)
        values = {BEAT: lattice.best_beats(), RESTS: np.maximum(lattice.given[RESTS], 0)}
        return Marks(batch.analysis, values, {BEAT: lattice.probability})

    def has_gold(self, batch: Batch) -> np.ndarray:
        return batch.analysis.syllables.max(read_values(batch, BEAT))

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> BeatWeights:
        is_spoken = self.features.unit == "syllable"
        crf = beats.fit_beats(
            gold.analysis, _beats(gold, is_spoken), self.features, beats.SETTINGS | settings
        )
        return BeatWeights(crf, is_spoken)

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> BeatWeights:
        is_spoken = self.model.is_spoken
        crf = beats.adapt_beats(gold.analysis, _beats(gold, is_spoken), self.beat_model, DESCENT | settings)
        return BeatWeights(crf, is_spoken)


def _beats(gold: Batch, is_spoken: bool) -> np.ndarray:
    marks = read_marks(gold, [BEAT])
    return (as_spoken(marks) if is_spoken else marks)[BEAT]
