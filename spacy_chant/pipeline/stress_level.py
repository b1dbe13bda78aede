"""stress_level: four levels of stress for every syllable."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..crf import Sequences, store
from ..marks.batch import Batch
from ..marks.from_doc import has_marks, read_marks, read_notes, read_values
from ..marks.kinds import BOUNDARY, LEVEL, PHRASE_STRESS, UNPINNED
from ..marks.marks import Marks
from ..prosody import nuclei
from ..prosody.nuclei import Nuclei
from ..prosody.phrasing import Phrasing
from ..prosody.slashes import honour_pins, predict_boundaries
from ..registries import feature_sets, resolve
from .component import Component, Scorer, Settings

PREDICTED = "predicted"  # a note on a Doc's first word: it had no boundaries before its pins


class StressLevel(Component[Nuclei]):
    factory, style, model_class, default_settings = "stress_level", "reading", Nuclei, nuclei.SETTINGS

    def __init__(
        self,
        nlp: Language,
        name: str,
        scorer: Scorer,
        phrase_features: Any,
        sentence_features: Any,
        thresholds: dict[str, float],
    ) -> None:
        super().__init__(nlp, name, scorer)
        self.features = resolve(phrase_features, feature_sets), resolve(sentence_features, feature_sets)
        self.boundary_features, self.thresholds = resolve("boundaries", feature_sets), thresholds

    def predict(self, batch: Batch) -> Marks:
        for features, crf in zip(self.features, self.model.crfs):
            self.check_features(features, crf)
        pins, is_given = batch.pins("reading"), has_marks(batch, BOUNDARY)
        if is_given.all() and not pins.values and not read_notes(batch, UNPINNED):
            marks, boundary = Marks(batch.analysis), read_values(batch, BOUNDARY)
        else:
            marks = self._boundaries(batch, pins, is_given)
            boundary = marks[BOUNDARY]
        marks.values[LEVEL] = self.model.levels(pins, Sequences.from_lasts(boundary), self.features)
        return marks

    def _boundaries(self, batch: Batch, pins: Marks, is_given: np.ndarray) -> Marks:
        """Those that the Docs have, changed as the pins demand. A Doc with none gets them from the shipped model.

        Notes say what the pins changed, so that the next run can start from what was there before.
        """
        passages, model = batch.analysis.passages, store.shipped("phrase_boundary", Phrasing)
        marks = predict_boundaries(pins, self.boundary_features, model, "natural", self.thresholds)
        notes: dict[int, Any] = {}
        if is_given.any():
            given, preference = read_marks(batch, [BOUNDARY]), marks.probabilities[BOUNDARY] / 4 - 0.5
            for word, before in given.notes[UNPINNED].items():
                if before == PREDICTED:
                    is_given[passages.span(passages.owner[word])] = False
                else:
                    given[BOUNDARY][word] = before
            unpinned = np.where(is_given, given[BOUNDARY], marks[BOUNDARY])
            marks.values[BOUNDARY] = honour_pins(pins, unpinned + preference)
            np.copyto(marks.probabilities[BOUNDARY], given.probabilities[BOUNDARY], where=is_given)
            notes = {
                word: bool(unpinned[word]) for word in (marks[BOUNDARY] != unpinned).nonzero()[0].tolist()
            }
        if batch.spans:
            is_pinned = np.isin(batch.analysis.doc, [doc for doc, *_ in batch.spans])
            first_words = (is_pinned & ~is_given & (passages.before == 0)).nonzero()[0]
            notes |= dict.fromkeys(first_words.tolist(), PREDICTED)
        marks.notes[UNPINNED] = notes
        return marks

    def has_gold(self, batch: Batch) -> np.ndarray:
        return batch.analysis.syllables.max(read_values(batch, LEVEL)) >= PHRASE_STRESS

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> Nuclei:
        return nuclei.fit_nuclei(read_marks(gold, (BOUNDARY, LEVEL)), self.features, settings)

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> Nuclei:
        return nuclei.adapt_nuclei(read_marks(gold, (BOUNDARY, LEVEL)), self.features, self.model, settings)
