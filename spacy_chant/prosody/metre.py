"""The metre model: how well each candidate reading of a line, with each number of rests, suits its chant.

A chant keeps one feel. The last feel is "free", for text that has no metre: it adds no rests and counts nothing.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..crf import Templates, Weights
from ..text.analysis import Analysis
from ..text.masks import FREE, Masks
from .beats import Candidates
from .metre_features import diction_ids, metre_columns, stanza_lines

FEELS = ("spoken duple", "spoken triple", "sung duple", "sung triple", "free")
BAR = 4
PHRASE = 8  # a chant's beats and rests make a multiple of this
RESTS = 4  # a line can end on 0 to 3 predicted rests
SIZES = 5  # the endings of chants of 1, 2, 3, 4 and more lines are learned apart
FALLBACK = -1000.0
# Tunes hold more rests than words show, and a missed rest costs as much as a wrong one. So lean towards them.
_EAGERNESS = np.outer(["sung" in feel for feel in FEELS], [0, 0.8, 0, 0]).astype(np.float32)
_WHOLE_BARS = np.outer([feel != "free" for feel in FEELS], [4, 0, 0, 0, 2, 0, 0, 0]).astype(np.float32)


class Options(NamedTuple):
    """The ways to read each line: K candidates, each with R numbers of rests at its end."""

    candidates: Candidates
    beats: np.ndarray  # [lines, K] the beats, and the given rests that `allowed` doesn't stand for
    allowed: np.ndarray  # [lines, R] 0 or -inf
    given: np.ndarray  # [lines] the R that stands for given rests, or 0

    @classmethod
    def of(cls, analysis: Analysis, candidates: Candidates) -> "Options":
        rests, stanzas = analysis.once(Masks).rests, analysis.once(stanza_lines)
        at_end = rests.take(analysis.lines.lasts)
        given = np.minimum(np.maximum(at_end, 0), RESTS - 1)
        others = analysis.lines.sum(np.maximum(rests, 0)) - given
        others[stanzas.starts] += analysis.typed_rests[1]
        is_allowed = (at_end == FREE)[:, None] | (given[:, None] == np.arange(RESTS))
        beats = analysis.line_syllables.sum(candidates.beats) + others[:, None]
        return cls(candidates, beats, np.where(is_allowed, np.float32(0), np.float32(-np.inf)), given)


class Scores(NamedTuple):
    """Log potentials for the search, over F feels."""

    options: np.ndarray  # [lines, K, F, R]
    positions: np.ndarray  # [F, count so far, the line's count], both modulo PHRASE
    endings: np.ndarray  # [stanzas, F, count in all]


def with_free_feel(scores: np.ndarray, options: Options) -> np.ndarray:
    """Mask `scores`, [lines, K, F, R], in place. The free feel ranks a line's candidates as the CRF does."""
    free = scores[:, :1, -1, 0] + options.candidates.log_probability
    scores += options.allowed[:, None, None, :]
    scores[:, :, -1] = np.where(
        (options.given[:, None] == np.arange(RESTS))[:, None], free[:, :, None], -np.inf
    )
    return scores


def constraint_only(analysis: Analysis, options: Options) -> Scores:
    """The first paper's method: the CRF's probability under the constraint, or else without it. It adds no rests."""
    scores = with_free_feel(np.zeros((*options.beats.shape, 1, RESTS), np.float32), options).repeat(2, axis=2)
    scores[options.beats + options.given[:, None] == 0, 0] = -np.inf  # no beats at all is no way to fit
    endings = np.full((analysis.stanzas.count, 2, PHRASE), FALLBACK, np.float32)
    endings[:, 0, 0], endings[:, 0, 1:] = 0, -np.inf
    return Scores(scores, np.zeros((2, PHRASE, PHRASE), np.float32), endings)


@dataclass(frozen=True, eq=False)
class Metre:
    templates: Templates
    weights: Weights  # a label for each feel and number of rests
    diction: Weights  # how each word speaks for each feel: an old rhyme is chanted as it is sung
    n_candidates: int  # K
    trust: float  # the weight of the CRF's log probability
    positions: np.ndarray  # [F, PHRASE, PHRASE]
    endings: np.ndarray  # [SIZES, F, PHRASE]

    def feature_ids(self, analysis: Analysis, options: Options) -> np.ndarray:
        """[T, lines * K]"""
        return self.templates.ids(metre_columns(analysis, options.candidates, options.beats))

    def scores(self, analysis: Analysis, options: Options) -> Scores:
        scores = self.weights.score(self.feature_ids(analysis, options)).reshape(
            *options.beats.shape, -1, RESTS
        )
        scores[:, :, :-1] += self.trust * options.candidates.log_probability[:, :, None, None]
        by_diction = analysis.lines.sum(self.diction.score(diction_ids(analysis)))  # [lines, F]
        scores += (by_diction[:, :, None] + _EAGERNESS)[:, None]
        n_lines = analysis.once(stanza_lines).lengths
        endings = self.endings.take(n_lines - 1, axis=0, mode="clip")
        if analysis.pins:  # a pin moves a beat, and the teacher still wants whole bars
            pinned = [
                analysis.pinned_word(pin) for pin in analysis.pins if pin.kind in ("beat", "rests", "level")
            ]
            endings[analysis.stanzas.owner[pinned]] += _WHOLE_BARS
        endings[n_lines == 1, :-1] = -np.inf  # one line shows no metre
        return Scores(with_free_feel(scores, options), self.positions, endings)

    def to_dict(self) -> dict[str, Any]:
        tables = {"weights": self.weights.to_dict(), "diction": self.diction.to_dict()}
        return {**vars(self), "templates": self.templates.texts, **tables}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Metre":
        tables = {name: Weights.from_dict(data[name]) for name in ("weights", "diction")}
        return cls(**{**data, "templates": Templates(data["templates"]), **tables})
