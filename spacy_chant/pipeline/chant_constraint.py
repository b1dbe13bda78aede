"""chant_constraint: choose among whole readings of each chant, so that its beats and rests fill the bars."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import ChantError
from ..prosody.metre import Metre, Options, constraint_only
from ..prosody.metre_lessons import Gold, adapt_metre, train_metre
from ..prosody.readings import Readings, search
from ..text.analysis import Analysis, analyse
from ..text.spoken_tokens import SpokenTokens
from .bars import encode_readings
from .chant_stress import ChantStress
from .columns import has, store_at
from .component import Component
from .rerankers import rerankers
from .storage import DECIMALS, Beats, read_beats, rewrite_beats, write_beats

MAX_N_BEST = 100


class ChantConstraint(Component[Metre]):
    kind = "chant_constraint"
    model_from_dict = staticmethod(Metre.from_dict)

    def __init__(
        self,
        nlp: Language,
        name: str,
        n_best: int,
        metre: bool,
        reranker: str | None,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        super().__init__(nlp, name, scorer)
        if not 1 <= n_best <= MAX_N_BEST:
            raise ChantError(f"n_best is from 1 to {MAX_N_BEST}, not {n_best}.")
        if reranker is not None and reranker not in rerankers:
            raise ChantError(
                f"No re-ranker is named {reranker!r}. There are: {', '.join(rerankers.get_all())}."
            )
        self.nlp, self.n_best, self.metre = nlp, n_best, metre
        self.reranker = None if reranker is None else rerankers.get(reranker)

    @property
    def upstream(self) -> ChantStress:
        """The chant_stress whose readings this ranks: the last one before it."""
        found = None
        for _, component in self.nlp.components:
            if component is self:
                break
            found = component if isinstance(component, ChantStress) else found
        if found is None:
            raise self._misplaced()
        return found

    def _misplaced(self) -> ChantError:
        return ChantError(
            f"{self.name} needs chant_stress to run before it. "
            f"Enable it, or add it with nlp.add_pipe('chant_stress', before={self.name!r})."
        )

    def readings(self, analysis: Analysis) -> Readings:
        upstream = self.upstream
        upstream.n_wanted = self.model.n_candidates if self.metre else self.n_best
        options = Options.of(analysis, upstream.lattice(analysis).best(upstream.n_wanted))
        if self.metre:
            # Paths that differ only in their feel are merged, so the search must find more than n_best.
            readings = search(
                analysis, options, self.model.scores(analysis, options), self.n_best + 2, slots=2
            )
        else:
            readings = search(analysis, options, constraint_only(analysis, options), self.n_best, self.n_best)
        if self.reranker is None:
            return readings
        return readings._replace(
            scores=readings.scores + self.reranker(analysis, readings, options.candidates.beats[:, 0])
        )

    def annotate(self, docs: Sequence[Doc], analysis: Analysis) -> None:
        if not has(docs, analysis, "chant_stress").all():
            raise self._misplaced()
        readings, spoken = self.readings(analysis), analysis.once(SpokenTokens)
        stanzas = analysis.stanza_syllables
        order = (-readings.scores).argsort(axis=1, kind="stable")[:, : self.n_best]  # [stanzas, n_best]
        weights = np.exp(readings.scores - readings.scores.max(axis=1, keepdims=True))
        shares = weights[np.arange(stanzas.count)[:, None], order] / weights.sum(axis=1, keepdims=True)
        beats = readings.beats[np.arange(stanzas.size)[:, None], stanzas.spread(order)]
        rests = readings.rests[np.arange(analysis.size)[:, None], analysis.stanzas.spread(order)]

        # The readings found vote on each syllable. The CRF's own probability stands for all the others.
        votes = spoken.highest(
            (beats * stanzas.spread(shares / shares.sum(axis=1, keepdims=True))).sum(axis=1), 0
        )
        probability = 0.6 * votes + 0.4 * self.upstream.lattice(analysis).probability
        best = Beats(beats[:, 0], rests[:, 0], probability)
        if has(docs, analysis, "chant_readings").any():  # a second run, over this component's own marks
            write_beats(docs, analysis, best)
        else:
            rewrite_beats(docs, analysis, best, self.upstream.predict(analysis))

        syllable_rests = np.zeros(beats.shape, np.intp)
        syllable_rests[analysis.syllables.lasts] = rests
        codes = [encode_readings(*column) for column in zip(beats.T, syllable_rests.T)]
        stored = (
            tuple([(share, code[start:end]) for share, code in zip(row[:count], codes)])
            for row, count, start, end in zip(
                shares.round(DECIMALS).tolist(),
                (shares > 1e-30).sum(axis=1).tolist(),
                stanzas.starts.tolist(),
                stanzas.ends.tolist(),
            )
        )
        store_at(docs, analysis, "chant_readings", analysis.stanzas.starts, stored)

    def gold_docs(self, docs: Iterable[Doc]) -> list[Doc]:
        """The chants, and with them any prose that is marked for reading: it shows what has no metre."""
        docs = list(docs)
        chants = self.upstream.gold_docs(docs)
        is_chant = set(map(id, chants))
        prose = [
            doc
            for doc in docs
            if id(doc) not in is_chant and has([doc], analyse([doc]), "phrase_boundary").any()
        ]
        return chants + prose if chants else []

    def fit(self, docs: Sequence[Doc], **settings: Any) -> Metre:
        return train_metre(_gold(docs), self.upstream.model) if self.metre else self.model

    def adapt(self, docs: Sequence[Doc]) -> Metre:
        return adapt_metre(_gold(docs), self.upstream.model, self.model)


def _gold(docs: Sequence[Doc]) -> Gold:
    analysis = analyse(docs)
    # The score importer heads each verse with its song.
    sung = np.array([any("song =" in comment for _, comment in doc._.chant_comments or ()) for doc in docs])
    return Gold(analysis, *read_beats(docs, analysis)[:2], sung[analysis.doc[analysis.stanzas.starts]])
