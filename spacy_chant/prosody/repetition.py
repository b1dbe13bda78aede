"""Repeated lines, and repeated parts of lines, share a rhythm."""

import numpy as np

from ..crf import Sequences
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import FREE, Marks
from ..text.analysis import Analysis
from ..text.repeats import first_alike, line_parts, same_place
from .beat_labels import FIRST_BEAT


def _first_lines(analysis: Analysis) -> np.ndarray:
    return first_alike(analysis, analysis.lines)


def _repeated_syllables(analysis: Analysis) -> np.ndarray:
    """[syllables] The first of its stanza that stands in the same place of the same part."""
    parts = analysis.once(line_parts)
    return same_place(analysis.over_syllables(parts), first_alike(analysis, parts))


def carried(pins: Marks) -> Marks:
    """A pin holds for every repeat that isn't pinned otherwise. Where pins differ, each keeps to its own place."""
    analysis, values = pins.analysis, dict(pins.values)
    first_lines = analysis.once(_first_lines)
    for kind, places in (
        (BEAT, same_place(analysis.line_syllables, first_lines)),
        (BEAT, analysis.once(_repeated_syllables)),
        (RESTS, same_place(analysis.lines, first_lines)),
    ):
        if kind in values:
            at = (values[kind] != FREE).nonzero()[0]
            highest, lowest = np.full(len(places), FREE), np.full(len(places), np.iinfo(int).max)
            np.maximum.at(highest, places[at], values[kind][at])
            np.minimum.at(lowest, places[at], values[kind][at])
            agreed = np.where(highest == lowest, highest, FREE)[places]
            values[kind] = np.where(values[kind] == FREE, agreed, values[kind])
    if RESTS in values:  # a carried pin yields to a typed clap
        values[RESTS] = np.where(values[RESTS] < analysis.typed_rests, FREE, values[RESTS])
    return Marks(analysis, values)


def pool_evidence(analysis: Analysis, emissions: np.ndarray) -> None:
    """Give each syllable of a repeated part the mean of all their evidence for a beat. Changes `emissions`."""
    first = analysis.once(_repeated_syllables)
    counts = np.bincount(first).take(first)
    if len(at := (counts > 1).nonzero()[0]):
        own, group = emissions.take(at, 0).T.copy(), first.take(at)
        evidence = np.maximum.reduce(own[FIRST_BEAT:]) - np.maximum.reduce(own[:FIRST_BEAT])
        mean = np.bincount(group, evidence).take(group) / counts.take(at)
        emissions[at, FIRST_BEAT:] += (mean - evidence)[:, None]


def tied_lines(given: Marks) -> np.ndarray:
    """[lines] The first line that each must be chanted like. One that is fixed otherwise stands alone."""
    analysis = given.analysis
    first, syllables, lines = analysis.once(_first_lines), analysis.line_syllables, analysis.lines
    differs = syllables.max(given[BEAT] != given[BEAT].take(same_place(syllables, first)))
    differs |= lines.max((given[RESTS] != given[RESTS].take(same_place(lines, first))) & (lines.after > 0))
    return np.where(differs, np.arange(lines.count), first)


def one_choice_for_repeats(scores: np.ndarray, is_even: np.ndarray, first: np.ndarray) -> None:
    """Leave each set of tied lines only the candidate that suits them all best, in each feel.

    scores: [lines, K, F, R], changed in place. is_even: [lines, K, R].
    """
    at = (np.bincount(first).take(first) > 1).nonzero()[0]
    if len(at):
        at = at.take(first.take(at).argsort(kind="stable"))
        own, sets = scores.take(at, 0), Sequences.from_ids(first.take(at))
        suitability = np.maximum.reduce(np.where(is_even.take(at, 0)[:, :, None], own, own - 50), 3)
        best = sets.spread(sets.sum(suitability).argmax(1))  # [tied lines, F]
        is_best = np.arange(own.shape[1])[:, None] == best[:, None]
        scores[at] = np.where(is_best[..., None], own, -np.inf)
