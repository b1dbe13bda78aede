"""Rhythms in even bars: each line is some half bars, and the whole a multiple of eight. Rests make them so."""

import numpy as np

from ..features.beat_features import MEDIUM, syllable_weights
from ..marks.bars import EVEN
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import FREE, Marks
from ..text.analysis import Analysis
from ..text.sentences import following
from ..text.signs import NEWLINE, PAUSE, TURN
from ..text.spelling import LOWER
from .beats import BeatLattice
from .metre import ENDS, FEELS, Bonuses, LineOptions, Metre, Scores, with_inner_rests
from .repetition import one_choice_for_repeats
from .rhythms import Rhythms, natural_rhythms, search
from .speech_rules import as_spoken

UNEVEN = -100.0  # for what only pins can force
WRAPPED_SYLLABLES = 12  # lines of hard-wrapped prose have more
AUDIBLE = 0.2  # an alternative moves at least this share of the beats and rests
_COUNTS = np.arange(EVEN)
_IS_METRICAL = np.array([feel != "free" for feel in FEELS])


def even_rhythms(lattice: BeatLattice, metre: Metre, bonuses: Bonuses) -> Rhythms:
    """The best rhythm in each feel, and the best of all at a slower and a faster beat level."""
    analysis, given, candidates = lattice.analysis, lattice.given, lattice.candidates(metre.n_candidates)
    count = len(FEELS) + 2
    if analysis.lines.count == analysis.stanzas.count:
        return natural_rhythms(given, candidates, count)
    options = LineOptions.of(given, with_inner_rests(given, candidates))
    scores = _constrained(metre.scores(Marks(analysis), options, bonuses), lattice, options, bonuses)
    found = search(given, options, scores, None, slots=1)
    is_free = found.scores[:, -1] > np.maximum.reduce(found.scores[:, :-1], 1)
    found.scores[~is_free, -1] = -np.inf  # it isn't even, so it is no alternative

    order = (-found.scores).argsort(1, kind="stable")
    best = found.beats[analysis.syllables.positions, analysis.stanza_syllables.spread(order[:, 0])]
    best_rests = found.rests[np.arange(analysis.size), analysis.stanzas.spread(order[:, 0])]
    levels = _other_levels(given, best, best_rests)
    level_scores = np.maximum.reduce(found.scores, 1, keepdims=True).repeat(2, 1) - bonuses.level_cost
    found = Rhythms(*(np.concatenate(pair, 1) for pair in zip(found, (*levels, level_scores))))
    _fill_bars(given, found, np.arange(count) != len(FEELS) - 1)
    _merge_inaudible(analysis, found)
    return found.unless_one_line(given, candidates)


def is_chant_like(analysis: Analysis) -> np.ndarray:
    """[stanzas] Typed in several lines, which aren't merely where a paragraph was wrapped."""
    stanzas, gap = analysis.stanzas, analysis.gap
    is_break = (gap & (NEWLINE | TURN) > 0) & (stanzas.after > 0)
    runs_on = is_break & (gap & (PAUSE | TURN) == 0) & following(analysis.words["shape"] & LOWER > 0)
    breaks = stanzas.sum(is_break)
    are_long = analysis.stanza_syllables.lengths >= WRAPPED_SYLLABLES * np.maximum(breaks, 1) + 1
    return (
        (breaks > 0)
        & ~(are_long & (2 * stanzas.sum(runs_on) >= breaks))
        & (analysis.stanza_lines.lengths <= 2 * (breaks + 1))
    )


def _constrained(scores: Scores, lattice: BeatLattice, options: LineOptions, bonuses: Bonuses) -> Scores:
    analysis, given = lattice.analysis, lattice.given
    if lattice.first_tied is not None:
        is_even = (options.beats[:, :, None] + np.arange(ENDS)) % 2 == 0
        one_choice_for_repeats(scores.options, is_even, lattice.first_tied)
    positions = scores.positions + UNEVEN * np.outer(_IS_METRICAL, _COUNTS % 2)[:, None].astype(np.float32)
    # A chant that falls short is filled with rests at its end, unless those are fixed.
    may_fill = (given[RESTS].take(analysis.stanzas.lasts) == FREE)[:, None] & (_COUNTS % 2 == 0)
    shortfall = np.where(may_fill, -bonuses.filling_cost * (-_COUNTS % EVEN), UNEVEN * (_COUNTS > 0))
    scores.endings[:, :-1] = scores.endings[:, :-1, :1] + shortfall[:, None]
    scores.endings[is_chant_like(analysis), -1] = -np.inf
    return scores._replace(positions=positions)


def _other_levels(given: Marks, beat: np.ndarray, rests: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Beats and rests, [syllables, 2] and [words, 2]: with every other beat, and with one on every content word."""
    analysis, lines = given.analysis, given.analysis.line_syllables
    counts = beat.astype(np.intp)
    counts[analysis.syllables.lasts] += rests
    slower = as_spoken(Marks(analysis, {BEAT: beat & (lines.count_before(counts) % 2 == 0)}))[BEAT]
    faster = beat.copy()
    faster[analysis.main_syllable] |= analysis.once(syllable_weights).take(analysis.main_syllable) >= MEDIUM
    beats = np.where(given[BEAT] == FREE, [slower, faster], given[BEAT] > 0).T
    rests = np.maximum(given[RESTS], 0)[:, None].repeat(2, axis=1)
    by_line = lines.sum(beats) + analysis.lines.sum(rests)
    by_line[analysis.stanza_lines.starts] += analysis.leading_rests[:, None]
    rests[analysis.lines.lasts] += by_line % 2 * (given[RESTS].take(analysis.lines.lasts) == FREE)[:, None]
    return beats, rests


def _fill_bars(given: Marks, found: Rhythms, is_metrical: np.ndarray) -> None:
    """End each rhythm on the rests that it lacks. One that pins keep uneven stays only if it is the best."""
    analysis = given.analysis
    counts = analysis.stanza_syllables.sum(found.beats) + analysis.stanzas.sum(found.rests)
    missing = -(counts + analysis.leading_rests[:, None]) % EVEN * is_metrical
    may_fill = (given[RESTS].take(analysis.stanzas.lasts) == FREE)[:, None]
    found.rests[analysis.stanzas.lasts] += missing * may_fill
    is_second = found.scores < np.maximum.reduce(found.scores, 1, keepdims=True)
    found.scores[(missing > 0) & ~may_fill & is_second] = -np.inf


def _merge_inaudible(analysis: Analysis, found: Rhythms) -> None:
    """Drop each rhythm that sounds nearly like a better one."""
    events = found.beats.astype(np.int8)  # [syllables, N]
    events[analysis.syllables.lasts] += 2 * np.minimum(found.rests, 8).astype(np.int8)
    one, other = np.triu_indices(events.shape[1], 1)
    moved = analysis.stanza_syllables.sum(events.take(one, 1) != events.take(other, 1))  # [stanzas, pairs]
    size = analysis.stanza_syllables.sum(events[:, 0] > 0)[:, None]
    is_alike = moved < np.maximum(AUDIBLE * size, 2)
    worse = np.where(found.scores.take(one, 1) >= found.scores.take(other, 1), other, one)
    found.scores[is_alike.nonzero()[0], worse[is_alike]] = -np.inf


def fixed_rhythm(lattice: BeatLattice, count: int, rest_cost: float) -> Rhythms:
    """So many beats and rests in every line. A rest stands in where a beat would cost more than `rest_cost`."""
    analysis, given, lines = lattice.analysis, lattice.given, lattice.analysis.lines
    rests = np.maximum(given[RESTS], 0)
    room = count - lines.sum(rests)
    room[analysis.stanza_lines.starts] -= analysis.leading_rests
    may_rest = given[RESTS].take(lines.lasts) == FREE
    beats = lattice.counted_beats(room, np.where(may_rest, rest_cost, -UNEVEN), -UNEVEN)
    rests[lines.lasts] += np.maximum(room - analysis.line_syllables.sum(beats), 0) * may_rest
    return Rhythms(beats[:, None], rests[:, None], np.zeros((analysis.stanzas.count, 1)))
