"""The CRF that puts beats on a line, a word or a syllable at a time."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc

from ..crf import CRF, Graph, Lattice, Sequences, Templates, chain, counted, marginals
from ..crf.adapt import adapt
from ..crf.train import train_pooled
from ..features import FeatureSet
from ..lazy import lazy
from ..marks.batch import Batch
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import FREE, Marks
from ..text.analysis import Analysis
from ..text.repeats import same_place
from ..text.spoken_tokens import spoken_tokens
from .beat_labels import SCHEMES, gold_labels, line_units, syllable_labels
from .repetition import carried, pool_evidence, tied_lines
from .speech_rules import label_masks

SETTINGS = {"c1": 0.05, "c2": 2.0, "max_iterations": 50, "pooling": [0.7, 0.5]}


@dataclass(frozen=True, eq=False)
class BeatWeights:
    crf: CRF
    is_spoken: bool  # whether it keeps to `speech_rules`, and ties repeats

    def to_dict(self) -> dict[str, Any]:
        return {"crf": self.crf.to_dict(), "is_spoken": self.is_spoken}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "BeatWeights":
        return cls(CRF.from_dict(data["crf"]), data.get("is_spoken", False))  # format 1 has no such field


_HOLDS_BEAT = np.isin(np.arange(256), list(b"_/"))  # by a word's first byte: ____ and /b/


class BeatModel(NamedTuple):
    features: FeatureSet
    crf: CRF
    is_spoken: bool


class Candidates(NamedTuple):
    """Each line's K best ways to take its beats."""

    beats: np.ndarray  # [syllables, K]
    labels: np.ndarray  # [syllables, K] in the scheme for syllables
    log_probability: np.ndarray  # [lines, K], -inf where a line has fewer
    rests: np.ndarray | None = None  # [words, K] those added inside lines


def given_marks(analysis: Analysis, pins: Marks) -> Marks:
    """The pins, and what the text itself fixes: typed claps, a beat on a blank or a sound, and none in a title."""
    beat, typed = pins[BEAT].copy(), analysis.typed_rests
    rests = np.where(typed > 0, np.maximum(typed, pins[RESTS]), pins[RESTS])
    if (is_held := _HOLDS_BEAT.take(analysis.words["prefix"] & 0xFF)).any():
        held = analysis.main_syllable[is_held]
        beat[held[beat[held] == FREE]] = 1
    if analysis.in_title.any():
        silent = analysis.in_title & ~analysis.stanzas.any(analysis.syllables.max(beat) > 0)
        beat[analysis.syllables.spread(silent)] = 0
        rests[silent & (rests == FREE)] = 0
    return Marks(analysis, {BEAT: beat, RESTS: rests})


@lru_cache(maxsize=8)
def _graph(crf: CRF, unit: str) -> Graph:
    """With the start's labels limited too, each state has only two arcs."""
    return chain(crf.transitions, SCHEMES[unit].allowed[-1])


class BeatLattice:
    """The ways to chant every line, with the given beats as masks."""

    def __init__(self, analysis: Analysis, pins: Marks, model: BeatModel) -> None:
        self.analysis, self.is_spoken = analysis, model.is_spoken
        self.given = given_marks(analysis, carried(pins) if model.is_spoken and pins.values else pins)
        unit, crf = model.features.unit, model.crf
        self.scheme, lines, self._by_word = SCHEMES[unit], line_units(analysis, unit), unit == "word"
        emissions = crf.emissions(model.features.columns(analysis), lines)
        pinned = self._word_pins() if self._by_word else self.given[BEAT]
        at = (pinned != FREE).nonzero()[0]
        if model.is_spoken:
            pool_evidence(analysis, emissions)
            emissions += label_masks(analysis, pinned if len(at) else None)
        emissions[lines.starts] += self.scheme.allowed[-1]
        if len(at):
            emissions[at] = np.where(self.scheme.is_beat == pinned[at, None], emissions[at], -np.inf)
        self._emissions, self._lines = emissions, lines
        self._lattice = Lattice(emissions, lines, _graph(crf, unit))
        by_label, self.log_partition = marginals(emissions, lines, crf.transitions)
        self.probability = self._probabilities(by_label)
        """[syllables] That a beat falls in each one's token."""

    def _word_pins(self) -> np.ndarray:
        """[words] Pins for whole words. Also notes which syllables take a word's beat."""
        syllables, beat = self.analysis.syllables, self.given[BEAT]
        has_beat, has_choice = syllables.max(beat == 1), syllables.max(beat != 0)
        likeliest = syllables.argmax((beat != 0) * np.take([1, 3, 2], self.analysis.syllable_stress))
        self._takes_beat = beat == 1
        self._takes_beat[likeliest[~has_beat]] = True
        return np.where(has_beat, 1, np.where(has_choice, FREE, 0))

    def _probabilities(self, by_label: np.ndarray) -> np.ndarray:
        if self._by_word:
            return self.by_token(self.analysis.syllables.spread(by_label[:, 1]) * self._takes_beat)
        # A syllable's label says whether any of its token's syllables so far had a beat, up to the last three.
        so_far = self.scheme.has_beat_within.take(self.analysis.once(spoken_tokens).place + 1, 0, mode="clip")
        return self.by_token(np.add.reduce(by_label * so_far, 1))

    def by_token(self, shares: np.ndarray) -> np.ndarray:
        """[syllables] The highest in each one's token."""
        spoken = self.analysis.once(spoken_tokens)
        return spoken.highest(shares, 0).take(spoken.of_syllable)

    def best_beats(self) -> np.ndarray:
        """[syllables]"""
        return self._tied(self._beats(self._lattice.viterbi()[:, None])[:, 0])

    def counted_beats(self, wanted: np.ndarray, cost_under: np.ndarray, cost_over: float) -> np.ndarray:
        """[syllables] The best, when each beat that a line has under or over its count costs. Arrays: [lines]."""
        graph, counts = self._lattice.graph, np.arange(self._lines.lengths.max() + 1)
        missing = wanted[:, None] - counts
        endings = np.where(missing > 0, -cost_under[:, None], cost_over) * missing  # [lines, counts]
        counting = counted(graph, self.scheme.is_beat.astype(np.intp), np.zeros(len(counts)))
        lattice = Lattice(self._emissions, self._lines, counting, endings.repeat(len(graph.label), 1))
        return self._tied(self._beats(lattice.viterbi()[:, None])[:, 0])

    @lazy
    def first_tied(self) -> np.ndarray | None:
        """[lines] The first line that each is chanted like, or None if none repeats."""
        first = tied_lines(self.given) if self.is_spoken and self._lines.count > 1 else None
        return None if first is None or (first == np.arange(len(first))).all() else first

    def _tied(self, values: np.ndarray) -> np.ndarray:
        """[syllables, ...] With each repeated line taking the values of its first."""
        if self.first_tied is None:
            return values
        return values.take(same_place(self.analysis.line_syllables, self.first_tied), 0)

    def candidates(self, count: int) -> Candidates:
        paths = self._lattice.best(count)
        beats, labels = self._beats(paths.labels), paths.labels.astype(np.int8)
        if self._by_word:
            labels = np.stack(
                [syllable_labels(beat, self.analysis.line_syllables) for beat in beats.T], axis=1
            )
        log_probability = (paths.scores - self.log_partition[:, None]).astype(np.float32)
        if self.first_tied is not None:
            log_probability = log_probability.take(self.first_tied, 0)
        return Candidates(self._tied(beats), self._tied(labels), log_probability)

    def _beats(self, labels: np.ndarray) -> np.ndarray:
        beats = self.scheme.is_beat.take(labels)
        return self.analysis.syllables.spread(beats) & self._takes_beat[:, None] if self._by_word else beats


# The model is remembered by Doc, so the lattice can be made again if something between has cut other batches.
_models: WeakKeyDictionary[Doc, BeatModel] = WeakKeyDictionary()


def leave_lattice(batch: Batch, model: BeatModel) -> BeatLattice:
    """A model's lattice, left on the batch for a later component."""
    for doc in batch.docs:
        _models[doc] = model
    return _lattice(batch, model)


def left_lattice(batch: Batch) -> BeatLattice | None:
    """None unless one model has marked all of the batch's Docs that have words."""
    owners = batch.analysis.doc.take(batch.analysis.passages.starts).tolist()
    model, *others = {_models.get(batch.docs[owner]) for owner in owners}
    return None if model is None or others else _lattice(batch, model)


def _lattice(batch: Batch, model: BeatModel) -> BeatLattice:
    if model not in batch.shared:
        batch.shared[model] = BeatLattice(batch.analysis, batch.pins("chant"), model)
    return batch.shared[model]


def fit_beats(
    analysis: Analysis,
    beat: np.ndarray,
    features: FeatureSet,
    settings: dict[str, Any],
    kept: np.ndarray | bool = True,
) -> CRF:
    """beat: [syllables] the gold. kept: [lines] the lines to learn from, if not all."""
    _, ids, gold, lines = _examples(analysis, beat, features.templates, features, kept)
    scheme = SCHEMES[features.unit]
    crf = train_pooled(
        scheme.labels, features.templates, ids, gold, lines, settings, scheme.is_beat.astype(np.intp)
    )
    return replace(crf, transitions=crf.transitions + scheme.allowed[:-1])


def adapt_beats(analysis: Analysis, beat: np.ndarray, model: BeatModel, settings: dict[str, Any]) -> CRF:
    at, ids, gold, lines = _examples(analysis, beat, model.crf.templates, model.features)
    scheme = SCHEMES[model.features.unit]
    masks = label_masks(analysis, None)[at] if model.is_spoken else np.zeros((len(at), len(scheme.labels)))
    masks[lines.starts] += scheme.allowed[-1]
    masks[np.arange(len(at)), gold] = 0
    return adapt(model.crf, ids, gold, lines, scheme.is_beat, masks, **settings)


def _examples(
    analysis: Analysis,
    beat: np.ndarray,
    templates: Templates,
    features: FeatureSet,
    kept: np.ndarray | bool = True,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, Sequences]:
    """Positions, feature ids, labels and sequences, for the lines of stanzas that have a beat. A title has none."""
    lines, has_beat = line_units(analysis, features.unit), analysis.stanza_syllables.max(beat)
    at, marked = lines.select(analysis.stanza_lines.spread(has_beat) & kept)
    ids = templates.ids(features.columns(analysis), lines, at)
    return at, ids, gold_labels(analysis, beat, features.unit)[at], marked
