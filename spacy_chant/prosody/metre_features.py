"""What the metre model sees of each candidate reading of a line."""

import numpy as np

from ..crf import Columns, Sequences, Templates
from ..features.beats import STRONG, syllable_weights
from ..features.words import last_same
from ..text.analysis import Analysis
from ..text.signs import NEWLINE, PAUSE, STANZA, TURN
from .beats import Candidates

# One sum over a line counts its pickup and its gaps of 0 to 3 syllables, in a byte each.
_TALLY = np.array([1, 0, 0, 0, 0, 1 << 8, 1 << 16, 1 << 24, 1 << 32])
_TAIL = np.array([3, 1, 2, 3, 0, 0, 0, 0, 0])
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
)


def stanza_lines(analysis: Analysis) -> Sequences:
    """Stanzas, as sequences of lines."""
    return Sequences.from_ids(analysis.stanzas.owner.take(analysis.lines.starts))


def diction_ids(analysis: Analysis) -> np.ndarray:
    """[T, words]"""
    return _DICTION.ids({**analysis.words, "opens": analysis.lines.before == 0})


def _rhyme_partners(analysis: Analysis, stanzas: Sequences) -> np.ndarray:
    """[lines] Another line of the stanza that each rhymes with, or -1."""
    partner = last_same(analysis.items.rhymes(analysis.row.take(analysis.lines.lasts)), stanzas.owner)
    rhymed = (partner >= 0).nonzero()[0]
    partner[partner.take(rhymed)] = rhymed
    return partner


def metre_columns(analysis: Analysis, candidates: Candidates, beats: np.ndarray) -> Columns:
    """Columns with a row for each of the K candidates of each line. beats: [lines, K] their counts."""
    lines, stanzas, weight = (
        analysis.line_syllables,
        analysis.once(stanza_lines),
        analysis.once(syllable_weights),
    )
    last_word, log_probability = analysis.lines.lasts, np.maximum(candidates.log_probability, -40)
    tally, last = lines.sum(_TALLY.take(candidates.labels)), candidates.labels.take(lines.lasts, 0)
    pickup, tail, beats = np.minimum(tally & 255, 4), _TAIL.take(last), np.minimum(beats, 9)
    on_beat = candidates.beats.astype(np.intp)
    pattern = lines.sum(on_beat << (lines.after & 31)[:, None])  # the beats as bits, from the line's end
    by_weight = lines.sum(on_beat << 8 * weight[:, None])  # a byte for the beats on syllables of each weight

    # The CRF's best reading of the lines before and after, and of those two away, with 0 where there is none.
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
        "confidence": (-2 * log_probability[:, 0]).astype(np.intp),
    }
    by_candidate = {
        "deficit": np.sqrt(4 * abs(log_probability[:, :1] - log_probability)).astype(np.intp),
        "beats": beats,
        "pickup": pickup,
        "tail": tail,
        "last": last,
        "gaps0": tally >> 8 & 255,
        "gaps": tally >> 16,
        "pattern": pattern,
        "echo": np.add.reduce((pattern + 1 == near_pattern[:, :, None]) * _ECHO),
        "promoted": np.minimum(by_weight & 255, 2) + 3 * np.minimum(by_weight >> 8 & 255, 2),
        "demoted": np.minimum(lines.sum(weight == STRONG)[:, None] - (by_weight >> 24), 3),
    }
    columns = dict(zip(by_line, np.array(list(by_line.values())).repeat(beats.shape[1], 1)))
    return columns | {name: values.ravel() for name, values in by_candidate.items()}
