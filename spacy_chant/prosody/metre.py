"""The metre model: how well each candidate for a line, with each number of rests, suits its chant.

A chant keeps one feel. The last feel is "free", for text that has no metre: it adds no rests and counts nothing.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..crf import Sequences, Templates, Weights
from ..marks.bars import EVEN
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import FREE, Marks
from ..text.analysis import Analysis
from ..text.signs import FINAL, PAUSE
from .beats import Candidates
from .metre_features import diction_ids, metre_columns

FEELS = ("spoken duple", "spoken triple", "sung duple", "sung triple", "free")
ENDS = 4  # a line can end on 0 to 3 predicted rests
SIZES = 5  # the endings of chants of 1, 2, 3, 4 and more lines are learned apart
_INNER = (PAUSE, FINAL)
FALLBACK = -1000.0
_IS_SUNG_REST = np.outer(["sung" in feel for feel in FEELS], [0, 1, 0, 0]).astype(np.float32)  # [F, R]
_WHOLE_BARS = np.outer([feel != "free" for feel in FEELS], [1, 0, 0, 0, 0.5, 0, 0, 0]).astype(np.float32)


class Bonuses(NamedTuple):
    sung_rest: float  # tunes hold more rests than words show, and a missed rest costs as much as a wrong one
    pinned_bar: float  # a pin moves a beat, and the teacher still wants whole bars
    filling_cost: float  # of each rest that only fills the last bars
    level_cost: float  # of a rhythm at another beat level than the best
    rest_cost: float  # of a rest in place of a beat, where the beats to a line are fixed


class LineOptions(NamedTuple):
    """The ways to chant each line: K candidates, each with R numbers of rests at its end."""

    candidates: Candidates
    beats: np.ndarray  # [lines, K] the beats, and the given rests that `allowed` doesn't stand for
    allowed: np.ndarray  # [lines, R] 0 or -inf
    given: np.ndarray  # [lines] the R that stands for given rests, or 0

    @classmethod
    def of(cls, given: Marks, candidates: Candidates) -> "LineOptions":
        analysis, rests = given.analysis, given[RESTS]
        at_end = rests.take(analysis.lines.lasts)
        ending = np.minimum(np.maximum(at_end, 0), ENDS - 1)
        others = analysis.lines.sum(np.maximum(rests, 0)) - ending
        others[analysis.stanza_lines.starts] += analysis.leading_rests
        is_allowed = (at_end == FREE)[:, None] | (ending[:, None] == np.arange(ENDS))
        beats = analysis.line_syllables.sum(candidates.beats) + others[:, None]
        if candidates.rests is not None:
            beats += analysis.lines.sum(candidates.rests.astype(np.intp))
        return cls(candidates, beats, np.where(is_allowed, np.float32(0), np.float32(-np.inf)), ending)


def with_inner_rests(given: Marks, candidates: Candidates) -> Candidates:
    """Two more candidates: the best, with a rest to fill each odd half bar at any punctuation, or at full stops."""
    analysis, best = given.analysis, candidates.beats[:, 0]
    lines, counts = analysis.lines, analysis.syllables.sum(best) + np.maximum(given[RESTS], 0)
    rests = np.zeros((analysis.size, candidates.beats.shape[1] + len(_INNER)), np.int8)
    for column, signs in enumerate(_INNER, -len(_INNER)):
        may_rest = (
            (analysis.gap & signs > 0) & (lines.after > 0) & (given[RESTS] == FREE) & ~analysis.shares_token
        )
        parts = Sequences.from_lasts(may_rest | (lines.after == 0))
        rests[parts.lasts, column] = parts.sum(counts) % 2 * may_rest.take(parts.lasts)
    columns = np.append(np.arange(candidates.beats.shape[1]), [0] * len(_INNER))
    beats, labels, log_probability = (values.take(columns, 1) for values in candidates[:3])
    any_pause, full_stop = lines.sum(rests[:, -2:].astype(np.intp)).T
    log_probability[any_pause == 0, -2] = log_probability[
        (full_stop == 0) | ~lines.max(rests[:, -1] != rests[:, -2]), -1
    ] = -np.inf
    return Candidates(beats, labels, log_probability, rests)


class Scores(NamedTuple):
    """Log potentials for the search, over F feels."""

    options: np.ndarray  # [lines, K, F, R]
    positions: np.ndarray  # [F, count so far, the line's count], both modulo EVEN
    endings: np.ndarray  # [stanzas, F, count in all]


def with_free_feel(scores: np.ndarray, options: LineOptions) -> np.ndarray:
    """Mask `scores`, [lines, K, F, R], in place. The free feel ranks a line's candidates as the CRF does."""
    free = scores[:, :1, -1, 0] + options.candidates.log_probability
    if options.candidates.rests is not None:
        free[:, -len(_INNER) :] = -np.inf
    scores += options.allowed[:, None, None, :]
    scores[:, :, -1] = np.where(
        (options.given[:, None] == np.arange(ENDS))[:, None], free[:, :, None], -np.inf
    )
    return scores


def constraint_only(analysis: Analysis, options: LineOptions) -> Scores:
    """The first paper's method: the CRF's probability under the constraint, or else without it. It adds no rests."""
    scores = with_free_feel(np.zeros((*options.beats.shape, 1, ENDS), np.float32), options).repeat(2, axis=2)
    scores[options.beats + options.given[:, None] == 0, 0] = -np.inf  # no beats at all is no way to fit
    endings = np.full((analysis.stanzas.count, 2, EVEN), FALLBACK, np.float32)
    endings[:, 0, 0], endings[:, 0, 1:] = 0, -np.inf
    return Scores(scores, np.zeros((2, EVEN, EVEN), np.float32), endings)


@dataclass(frozen=True, eq=False)
class Metre:
    templates: Templates
    weights: Weights  # a label for each feel and number of rests
    diction: Weights  # how each word speaks for each feel: an old rhyme is chanted as it is sung
    n_candidates: int  # K
    trust: float  # the weight of the CRF's log probability
    positions: np.ndarray  # [F, EVEN, EVEN]
    endings: np.ndarray  # [SIZES, F, EVEN]
    is_even: bool = False  # whether it searches by `even_rhythms`; those of format 1 don't

    def feature_ids(self, analysis: Analysis, options: LineOptions) -> np.ndarray:
        """[T, lines * K]"""
        return self.templates.ids(metre_columns(analysis, options.candidates, options.beats))

    def scores(self, pins: Marks, options: LineOptions, bonuses: Bonuses) -> Scores:
        analysis = pins.analysis
        scores = self.weights.score(self.feature_ids(analysis, options)).reshape(
            *options.beats.shape, -1, ENDS
        )
        scores[:, :, :-1] += self.trust * options.candidates.log_probability[:, :, None, None]
        by_diction = analysis.lines.sum(self.diction.score(diction_ids(analysis)))  # [lines, F]
        scores += (by_diction[:, :, None] + bonuses.sung_rest * _IS_SUNG_REST)[:, None]
        n_lines = analysis.stanza_lines.lengths
        endings = self.endings.take(n_lines - 1, axis=0, mode="clip")
        if pins.values:
            is_pinned = analysis.stanzas.max(np.maximum(pins.by_word(BEAT), pins[RESTS])) != FREE
            endings[is_pinned] += bonuses.pinned_bar * _WHOLE_BARS
        return Scores(with_free_feel(scores, options), self.positions, endings)

    def to_dict(self) -> dict[str, Any]:
        tables = {"weights": self.weights.to_dict(), "diction": self.diction.to_dict()}
        return {**vars(self), "templates": self.templates.texts, **tables}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Metre":
        tables = {name: Weights.from_dict(data[name]) for name in ("weights", "diction")}
        return cls(**{**data, "templates": Templates(data["templates"]), **tables})
