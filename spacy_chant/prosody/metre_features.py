"""What the metre model sees of each candidate reading of a line."""

import numpy as np

from ..crf import Columns, Sequences, Templates
from ..features.beats import STRONG, syllable_weights
from ..features.words import last_same
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import NEWLINE, PAUSE, STANZA, TURN
from .beats import Candidates

# One sum over a line counts its pickup and its gaps of 0 to 3 syllables, in 8 bits each.
_TALLY = np.array([1, 0, 0, 0, 0, 1 << 8, 1 << 16, 1 << 24, 1 << 32])
_TAIL = np.array([3, 1, 2, 3, 0, 0, 0, 0, 0])
_DICTION = Templates(["host", "usual opens", "frequency clitic"])

TEMPLATES = (
    "deficit",
    "beats length",
    "beats tail next_pickup",
    "beats pickup previous_tail",
    "gaps0 beats",
    "gaps1 gaps2 gaps3",
    "pattern",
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


def metre_columns(analysis: Analysis, candidates: Candidates, beats: np.ndarray) -> Columns:
    """Columns with a row for each of the K candidates of each line. beats: [lines, K] their counts."""
    lines, stanzas = analysis.line_syllables, analysis.once(stanza_lines)
    last_word, log_probability = analysis.lines.ends - 1, np.maximum(candidates.log_probability, -40)
    tally = lines.sum(_TALLY.take(candidates.labels))
    tail = _TAIL.take(candidates.labels.take(lines.ends - 1, axis=0))
    shape = lines.sum(
        candidates.beats << (lines.after & 31)[:, None]
    )  # the beats as bits, from the line's end
    beats = np.minimum(beats, 9)
    usual, has_previous, has_next = beats[:, 0], stanzas.before > 0, stanzas.after > 0

    # Parallel lines are next to each other or two apart.
    echo = np.zeros_like(shape)
    for distance in (1, 2):
        echo += distance * (
            shape == (preceding(shape[:, 0], distance) * (stanzas.before >= distance))[:, None]
        )
        echo += distance * (
            shape == (following(shape[:, 0], distance) * (stanzas.after >= distance))[:, None]
        )
    earlier = last_same(analysis.items.rhymes(analysis.row.take(last_word)), stanzas.owner)
    partner, rhymed = earlier.copy(), (earlier >= 0).nonzero()[0]
    partner[earlier[rhymed]] = rhymed
    gap = analysis.gap.take(last_word)
    expected = (beats * np.exp(log_probability)).sum(axis=1) / np.exp(log_probability).sum(axis=1)
    weight = analysis.once(syllable_weights)
    on_beats = lines.sum(candidates.beats << 8 * weight[:, None])  # how many syllables of each weight
    by_line = {
        "length": np.minimum(lines.lengths, 15),
        "next_pickup": np.where(has_next, np.minimum(following(tally[:, 0] & 255), 2), 3),
        "previous_tail": np.where(has_previous, preceding(tail[:, 0]), 4),
        "previous_beats": preceding(usual) * has_previous,
        "next_beats": following(usual) * has_next,
        "twin_beats": np.where(
            stanzas.before >= 2, preceding(usual, 2), following(usual, 2) * (stanzas.after >= 2)
        ),
        "mean_beats": stanzas.spread((2 * stanzas.sum(expected) / stanzas.lengths + 0.5).astype(np.intp)),
        "mean_length": stanzas.spread(np.minimum(stanzas.sum(lines.lengths) // stanzas.lengths, 13)),
        "place": np.where(has_next, stanzas.before % 2, 2),
        "rhyme_beats": (usual.take(partner) + 1) * (partner >= 0),
        "ending": weight.take(lines.ends - 1) + 4 * weight.take(lines.ends - 2),
        "cut": (gap & (NEWLINE | TURN | STANZA) == 0) * (1 + (gap & PAUSE == 0)),
        "final": analysis.words["pattern"].take(last_word),
        "confidence": (-2 * log_probability[:, 0]).astype(np.intp),
    }
    count = beats.shape[1]
    by_candidate = {
        "rank": np.broadcast_to(np.arange(count), beats.shape),
        "deficit": np.sqrt(4 * (log_probability[:, :1] - log_probability).clip(0)).astype(np.intp),
        "beats": beats,
        "pickup": np.minimum(tally & 255, 4),
        "tail": tail,
        "pattern": shape + (1 << np.minimum(lines.lengths, 31))[:, None],
        "echo": echo,
        "promoted": np.minimum(on_beats & 255, 2) + 3 * np.minimum(on_beats >> 8 & 255, 2),
        "demoted": np.minimum(lines.sum(weight == STRONG)[:, None] - (on_beats >> 24), 3),
        "last": candidates.labels.take(lines.ends - 1, axis=0),
        **{f"gaps{size}": tally >> 8 * (size + 1) & 255 for size in range(4)},
    }
    columns = dict(zip(by_line, np.array(list(by_line.values())).repeat(count, axis=1)))
    return columns | {name: values.ravel() for name, values in by_candidate.items()}
