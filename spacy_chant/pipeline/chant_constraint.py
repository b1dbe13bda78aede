"""chant_constraint: choose among whole rhythms for each chant, so that its beats and rests fill the bars."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import ChantError
from ..marks.bars import alternatives_note
from ..marks.batch import Batch
from ..marks.comments import fields
from ..marks.extensions import comments_of
from ..marks.from_doc import has_marks, read_marks, read_values
from ..marks.kinds import ALTERNATIVES, BEAT, BOUNDARY, RESTS
from ..marks.marks import Marks
from ..prosody import metre_examples
from ..prosody.beats import BeatModel, left_lattice
from ..prosody.even_rhythms import even_rhythms, fixed_rhythm
from ..prosody.metre import Bonuses, Metre
from ..prosody.rhythms import constrained_rhythms, metrical_rhythms
from ..prosody.speech_rules import as_spoken
from ..registries import rerankers, resolve
from .component import Component, Scorer, Settings, docs_with

MAX_N_BEST, MAX_BEATS = 100, 16


class ChantConstraint(Component[Metre]):
    factory, style, model_class = "chant_constraint", "chant", Metre

    def __init__(
        self,
        nlp: Language,
        name: str,
        scorer: Scorer,
        n_best: int,
        metre: bool,
        reranker: Any,
        bonuses: Bonuses,
        vote_share: float,
        beats: int | None,
    ) -> None:
        super().__init__(nlp, name, scorer)
        if not 1 <= n_best <= MAX_N_BEST:
            raise ChantError(f"n_best is from 1 to {MAX_N_BEST}, not {n_best}.")
        self.n_best, self.metre, self.reranker = n_best, metre, resolve(reranker, rerankers)
        self.bonuses, self.vote_share, self.beats = bonuses, vote_share, beats

    @property
    def beats(self) -> int | None:
        return self._beats

    @beats.setter
    def beats(self, beats: int | None) -> None:
        if beats is not None and beats not in range(1, MAX_BEATS + 1):
            raise ChantError(f"The beats to a line are from 1 to {MAX_BEATS}, not {beats!r}.")
        self._beats = beats

    def predict(self, batch: Batch) -> Marks:
        analysis, stanzas = batch.analysis, batch.analysis.stanza_syllables
        if (lattice := left_lattice(batch)) is None:
            raise self._misplaced()
        if self.beats is not None:
            rhythms = fixed_rhythm(lattice, self.beats, self.bonuses.rest_cost)
        elif self.metre and self.model.is_even:
            rhythms = even_rhythms(lattice, self.model, self.bonuses)
        elif self.metre:
            rhythms = metrical_rhythms(lattice, batch.pins("chant"), self.model, self.bonuses, self.n_best)
        else:
            rhythms = constrained_rhythms(lattice, self.n_best)
        if self.reranker is not None:
            rhythms = rhythms._replace(
                scores=rhythms.scores + self.reranker(analysis, rhythms, lattice.best_beats())
            )
        beats, rests, shares = rhythms.ranked(analysis, self.n_best)

        # The rhythms found vote on each syllable. The CRF's own probability stands for all the others.
        votes = np.add.reduce(beats * stanzas.spread(shares / np.add.reduce(shares, 1, keepdims=True)), 1)
        probability = self.vote_share * lattice.by_token(votes) + (1 - self.vote_share) * lattice.probability
        notes = {ALTERNATIVES: alternatives_note(analysis, shares, beats, rests)}
        return Marks(analysis, {BEAT: beats[:, 0], RESTS: rests[:, 0]}, {BEAT: probability}, notes)

    def _misplaced(self) -> ChantError:
        return ChantError(
            f"{self.name} needs chant_stress to run before it, on the same Docs. "
            f"Enable it, or add it with nlp.add_pipe('chant_stress', before={self.name!r})."
        )

    def has_gold(self, batch: Batch) -> np.ndarray:
        return batch.analysis.syllables.max(read_values(batch, BEAT))

    def gold_docs(self, docs: Sequence[Doc]) -> list[Doc]:
        """The chants, and with them any prose that is marked for reading: it shows what has no metre."""
        chants = super().gold_docs(docs)
        prose = docs_with(lambda batch: has_marks(batch, BOUNDARY), docs) if chants else []
        return list(dict.fromkeys(chants + prose))

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> Metre:
        if not self.metre:
            return self.model
        return metre_examples.train_metre(
            *_gold(gold), self._beat_model(nlp), metre_examples.SETTINGS | settings
        )

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> Metre:
        return metre_examples.adapt_metre(
            *_gold(gold), self._beat_model(nlp), self.model, metre_examples.ADAPT | settings
        )

    def _beat_model(self, nlp: Language | None) -> BeatModel:
        """The metre is trained on the candidates of the last beat model before it in the pipeline."""
        components = [component for _, component in nlp.components] if nlp else [self]
        for component in reversed(components[: components.index(self)]):
            if hasattr(type(component), "beat_model"):
                return component.beat_model  # type: ignore[attr-defined]
        raise self._misplaced()


def _gold(batch: Batch) -> tuple[Marks, np.ndarray]:
    """The marks, and [stanzas] whether they come from a tune."""
    is_song = np.array(["song" in fields(comments_of(doc)) for doc in batch.docs])
    return as_spoken(read_marks(batch, (BEAT, RESTS))), is_song[
        batch.analysis.doc[batch.analysis.stanzas.starts]
    ]
