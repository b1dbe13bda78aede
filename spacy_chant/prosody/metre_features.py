"""What the metre model sees of each candidate for a line."""

import numpy as np

from ..crf import Columns, Sequences, Templates
from ..features.beat_features import LIGHT, STRONG, WEAK, syllable_weights
from ..features.words import last_same
from ..text.analysis import Analysis
from ..text.repeats import line_parts
from ..text.signs import FINAL, NEWLINE, PAUSE, STANZA, TURN
from .beat_labels import AFTER_GAP, LABELS, PICKUP, WEAK_RUN
from .beats import Candidates

_NO_BEAT = STRONG + 1
_NEIGHBOURS = np.array([[-1], [1], [-2], [2]])
_ECHO = np.array([1, 1, 2, 2])[:, None, None]

_DICTION = Templates(["host", "usual opens", "frequency clitic"])

TEMPLATES = (
    "deficit",
    "beats length",
    "beats tail next_pickup",
    "beats pickup previous_tail",
    "gaps0 beats",
    "gaps",
    "pattern length",
    "beats previous_beats",
    "beats next_beats",
    "beats twin_beats",
    "beats mean_beats",
    "beats place",
    "beats rhyme_beats",
    "last ending",
    "last final",
    "promoted",
    "demoted",
    "echo",
    "cut confidence",
    "inner parts",
    "inner beats mean_beats",
    "inner stops",
    "beats again stop",
    "beats n_lines place",
)


def diction_ids(analysis: Analysis) -> np.ndarray:
    """[T, words]"""
    return _DICTION.ids({**analysis.words, "opens": analysis.lines.before == 0})


def _rhyme_partners(analysis: Analysis, stanzas: Sequences) -> np.ndarray:
    """[lines] Another line of the stanza that each rhymes with, or -1."""
    partner = last_same(analysis.items.rhymes(analysis.row.take(analysis.lines.lasts)), stanzas.owner)
    rhymed = (partner >= 0).nonzero()[0]
    partner[partner.take(rhymed)] = rhymed
    return partner


def _counts(lines: Sequences, values: np.ndarray, n_values: int) -> np.ndarray:
    """[syllables, K] -> [n_values, lines, K] How often each value occurs in each candidate of each line."""
    n_candidates = values.shape[1]
    size, cell = lines.count * n_candidates, lines.owner[:, None] * n_candidates + np.arange(n_candidates)
    cell += values.astype(np.intp) * size
    return np.bincount(cell.ravel(), minlength=n_values * size).reshape(n_values, lines.count, n_candidates)


def metre_columns(analysis: Analysis, candidates: Candidates, beats: np.ndarray) -> Columns:
    """Columns with a row for each of the K candidates of each line. beats: [lines, K] their counts."""
    lines = analysis.line_syllables
    stanzas = analysis.stanza_lines
    weight = analysis.once(syllable_weights)
    last_word, log_probability = analysis.lines.lasts, np.maximum(candidates.log_probability, -40)
    n_labelled, last = _counts(lines, candidates.labels, len(LABELS)), candidates.labels.take(lines.lasts, 0)
    n_beats_on = _counts(lines, np.where(candidates.beats, weight[:, None], _NO_BEAT), _NO_BEAT + 1)
    pickup, tail, beats = np.minimum(n_labelled[PICKUP], 4), WEAK_RUN.take(last), np.minimum(beats, 9)
    pattern = lines.sum(candidates.beats << (lines.after & 31)[:, None])  # as bits, from the line's end
    no_gap, short_gaps, middling_gaps, long_gaps = n_labelled[AFTER_GAP:]

    # The CRF's best candidate for the lines before and after, and of those two away, with 0 where there is none.
    exists = (-stanzas.before <= _NEIGHBOURS) & (stanzas.after >= _NEIGHBOURS)  # [4, lines]
    best = np.array([beats[:, 0], pickup[:, 0], tail[:, 0], pattern[:, 0]]) + 1
    near_beats, near_pickup, near_tail, near_pattern = (
        best.take(stanzas.positions + _NEIGHBOURS, 1, mode="clip") * exists
    )
    partner, gap = _rhyme_partners(analysis, stanzas), analysis.gap.take(last_word)
    probability = np.exp(log_probability)
    expected = np.add.reduce(beats * probability, 1) / np.add.reduce(probability, 1)
    by_line = {
        "length": np.minimum(lines.lengths, 15),
        "next_pickup": np.minimum(near_pickup[1], 3),
        "previous_tail": near_tail[0],
        "previous_beats": near_beats[0],
        "next_beats": near_beats[1],
        "twin_beats": np.where(exists[2], near_beats[2], near_beats[3]),
        "mean_beats": stanzas.spread((2 * stanzas.sum(expected) / stanzas.lengths + 0.5).astype(np.intp)),
        "place": np.where(exists[1], stanzas.before & 1, 2),
        "rhyme_beats": best[0].take(partner) * (partner >= 0),
        "ending": weight.take(lines.lasts) + 4 * weight.take(np.maximum(lines.lasts - 1, lines.starts)),
        "cut": (gap & (NEWLINE | TURN | STANZA) == 0) * (1 + (gap & PAUSE == 0)),
        "final": analysis.words["pattern"].take(last_word),
        "parts": np.minimum(analysis.lines.sum(analysis.once(line_parts).after == 0), 5),
        "stops": np.minimum(analysis.lines.sum(analysis.gap & FINAL > 0), 3),
        "stop": gap & PAUSE,
        "n_lines": stanzas.spread(stanzas.lengths % 4),
        "again": near_pattern[0] == best[3],
        "confidence": (-2 * log_probability[:, 0]).astype(np.intp),
    }
    by_candidate = {
        "deficit": np.sqrt(4 * abs(log_probability[:, :1] - log_probability)).astype(np.intp),
        "beats": beats,
        "inner": np.zeros_like(beats) if candidates.rests is None else analysis.lines.sum(candidates.rests),
        "pickup": pickup,
        "tail": tail,
        "last": last,
        "gaps0": no_gap,
        "gaps": short_gaps + 256 * (middling_gaps + 256 * long_gaps),
        "pattern": pattern,
        "echo": np.add.reduce((pattern + 1 == near_pattern[:, :, None]) * _ECHO),
        "promoted": np.minimum(n_beats_on[WEAK], 2) + 3 * np.minimum(n_beats_on[LIGHT], 2),
        "demoted": np.minimum(lines.sum(weight == STRONG)[:, None] - n_beats_on[STRONG], 3),
    }
    columns = dict(zip(by_line, np.array(list(by_line.values())).repeat(beats.shape[1], 1)))
    return columns | {name: values.ravel() for name, values in by_candidate.items()}
