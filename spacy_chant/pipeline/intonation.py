"""intonation: a fall, a rise or a fall-rise on each nucleus."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..crf import CRF
from ..marks.batch import Batch
from ..marks.from_doc import has_marks, read_values, strongest_syllables
from ..marks.kinds import BOUNDARY, TONE, TONE_REASON
from ..marks.marks import Marks
from ..prosody import tones
from ..registries import feature_sets, resolve
from .component import Component, Scorer, Settings


class Intonation(Component[CRF]):
    factory, style, model_class = "intonation", "reading", CRF
    is_optional = True

    def __init__(self, nlp: Language, name: str, scorer: Scorer, features: Any) -> None:
        super().__init__(nlp, name, scorer)
        self.features = resolve(features, feature_sets)

    def predict(self, batch: Batch) -> Marks:
        """A Doc with no nuclei gets no tones."""
        self.check_features(self.features, self.model.templates)
        levels, syllables = strongest_syllables(batch)
        found = tones.phrased(batch.analysis, levels, read_values(batch, BOUNDARY), self.features, self.model)
        chosen, reasons = tones.best_tones(self.model, found, batch.pins("reading"))
        values = np.zeros(batch.analysis.syllables.size, np.intp)
        values[syllables.take(found.nuclei)] = chosen * found.has_nucleus
        return Marks(batch.analysis, {TONE: values}, notes={TONE_REASON: reasons})

    def has_gold(self, batch: Batch) -> np.ndarray:
        return has_marks(batch, TONE)

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> CRF:
        return tones.fit_tones(*self._gold(gold, None), self.features, tones.SETTINGS | settings)

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> CRF:
        return tones.adapt_tones(self.model, *self._gold(gold, self.model), tones.ADAPT | settings)

    def _gold(self, gold: Batch, crf: CRF | None) -> tuple[tones.Phrased, np.ndarray]:
        levels, boundary = strongest_syllables(gold)[0], read_values(gold, BOUNDARY)
        found = tones.phrased(gold.analysis, levels, boundary, self.features, crf)
        return found, gold.analysis.syllables.max(read_values(gold, TONE))
