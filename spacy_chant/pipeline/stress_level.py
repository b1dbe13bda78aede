"""stress_level: four levels of stress for every syllable."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..crf import Sequences
from ..features import FeatureSet
from ..features.nucleus_features import staged_nuclei
from ..marks.batch import Batch
from ..marks.from_doc import has_marks, read_marks, read_notes, read_values
from ..marks.kinds import BOUNDARY, DOUBT, LEVEL, NUCLEUS_REASON, PHRASE_STRESS, UNPINNED
from ..marks.marks import FREE, Marks
from ..marks.to_doc import DECIMALS
from ..prosody import choosing, joint, nuclei
from ..prosody.levels import on_syllables, word_levels
from ..prosody.nuclei import Nuclei
from ..prosody.nucleus_reasons import nucleus_reasons
from ..prosody.phrase_lattice import best_boundaries
from .component import Settings
from .reading_component import ReadingComponent

PREDICTED = "predicted"  # a note on a Doc's first word: it had no boundaries before its pins
LEAST_DOUBT = 0.05  # a word with less stores none


class StressLevel(ReadingComponent):
    factory, staged_class = "stress_level", Nuclei
    sentence_features: FeatureSet
    doubt_calibration: dict[str, list[float]]

    @property
    def staged_features(self) -> tuple[FeatureSet, FeatureSet]:
        """Format 1 had only staged models, and gave their features the name that the joint ones have."""
        return staged_nuclei() if self.is_joint else self.features, self.sentence_features

    def predict(self, batch: Batch) -> Marks:
        pins, is_given = batch.pins("reading"), has_marks(batch, BOUNDARY)
        if is_given.all() and not pins.values and not read_notes(batch, UNPINNED):
            marks, phrases = Marks(batch.analysis), Sequences.from_lasts(read_values(batch, BOUNDARY))
        else:
            marks = self._boundaries(batch, pins, is_given)
            phrases = Sequences.from_lasts(marks[BOUNDARY])
        if isinstance(self.model, Nuclei):
            for features, crf in zip(self.staged_features, self.model.crfs):
                self.check_features(features, crf.templates)
            levels = self.model.levels(pins, phrases, self.staged_features)
        else:
            chances = self.probabilities(batch)
            scores = choosing.nucleus_scores(chances, phrases)
            levels = word_levels(pins, phrases, scores, lambda *_: choosing.stress_scores(chances, phrases))
            slope, shift = self.doubt_calibration["encoder" if self.encoder else "crf"]
            doubts = choosing.doubts(chances, pins, phrases, levels, (slope, shift))
            # Each stanza's first word has one, to show that the others' lack means little doubt.
            kept = ((doubts >= LEAST_DOUBT) | (batch.analysis.stanzas.before == 0)).nonzero()[0]
            marks.notes[DOUBT] = dict(zip(kept.tolist(), doubts[kept].round(DECIMALS).tolist()))
            is_free = (
                ~phrases.any(pins.by_word(LEVEL) != FREE) if LEVEL in pins else np.ones(len(levels), bool)
            )
            marks.notes[NUCLEUS_REASON] = nucleus_reasons(
                batch.analysis, self.model, self.features, phrases, levels, is_free
            )
        marks.values[LEVEL] = on_syllables(pins, levels)
        return marks

    def _boundaries(self, batch: Batch, pins: Marks, is_given: np.ndarray) -> Marks:
        """Those that the Docs have, changed as the pins demand. A Doc with none gets them at the natural pace.

        Notes say what the pins changed, so that the next run can start from what was there before.
        """
        passages, marks = batch.analysis.passages, self.joint_boundaries(batch, "natural")
        notes: dict[int, Any] = {}
        if is_given.any():
            given, preference = read_marks(batch, [BOUNDARY]), marks.probabilities[BOUNDARY] / 4 - 0.5
            for word, before in given.notes[UNPINNED].items():
                if before == PREDICTED:
                    is_given[passages.span(passages.owner[word])] = False
                else:
                    given[BOUNDARY][word] = before
            unpinned = np.where(is_given, given[BOUNDARY], marks[BOUNDARY])
            marks.values[BOUNDARY] = best_boundaries(pins, unpinned + preference)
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
        has_nucleus = batch.analysis.syllables.max(read_values(batch, LEVEL)) >= PHRASE_STRESS
        return has_nucleus | self.has_soft_labels(batch)

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> Any:
        if self.is_joint:
            return self.learn_jointly(joint.untrained(self.features), gold, settings)
        return nuclei.fit_nuclei(
            read_marks(gold, (BOUNDARY, LEVEL)), self.staged_features, nuclei.SETTINGS | settings
        )

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> Any:
        if not isinstance(self.model, Nuclei):
            return self.learn_jointly(self.model, gold, joint.ADAPT | settings)
        marks = read_marks(gold, (BOUNDARY, LEVEL))
        return nuclei.adapt_nuclei(marks, self.staged_features, self.model, nuclei.ADAPT | settings)
