"""The N best rhythms of whole chants: a search from line to line, with a beat counter in its state."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..crf import Graph, Lattice, Sequences, counted, top_labels
from ..marks.bars import EVEN
from ..marks.kinds import RESTS
from ..marks.marks import Marks
from ..text.analysis import Analysis
from .beats import BeatLattice, Candidates
from .metre import ENDS, Bonuses, LineOptions, Metre, Scores, constraint_only


class Rhythms(NamedTuple):
    beats: np.ndarray  # [syllables, N]
    rests: np.ndarray  # [words, N]
    scores: np.ndarray  # [stanzas, N] log scores; -inf where a stanza has fewer

    def ranked(self, analysis: Analysis, n_best: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The beats and rests of the best few, and [stanzas, n_best] their shares among all that were found."""
        order = (-self.scores).argsort(axis=1, kind="stable")[:, :n_best]
        weights = np.exp(self.scores - np.maximum.reduce(self.scores, 1, keepdims=True))
        shares = _columns(weights, order) / np.add.reduce(weights, 1, keepdims=True)
        beats = _columns(self.beats, analysis.stanza_syllables.spread(order))
        return beats, _columns(self.rests, analysis.stanzas.spread(order)), shares

    def unless_one_line(self, given: Marks, candidates: Candidates) -> "Rhythms":
        """These, but with the natural rhythms for each stanza of one line."""
        analysis, is_one = given.analysis, given.analysis.stanza_lines.lengths == 1
        if is_one.any():
            places = analysis.stanza_syllables.spread(is_one), analysis.stanzas.spread(is_one), is_one
            for values, natural, at in zip(
                self, natural_rhythms(given, candidates, self.scores.shape[1]), places
            ):
                values[at] = natural[at]
        return self


def _columns(values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """As `np.take_along_axis` along the rows, at a third of its cost."""
    return values.take(chosen + np.arange(0, values.size, values.shape[1])[:, None])


def constrained_rhythms(lattice: BeatLattice, n_best: int) -> Rhythms:
    options = LineOptions.of(lattice.given, lattice.candidates(n_best))
    return search(lattice.given, options, constraint_only(lattice.analysis, options), n_best, n_best)


def metrical_rhythms(
    lattice: BeatLattice, pins: Marks, metre: Metre, bonuses: Bonuses, n_best: int
) -> Rhythms:
    analysis, candidates = lattice.analysis, lattice.candidates(metre.n_candidates)
    n_found = n_best + 2  # paths that differ only in their feel are merged, so more must be found
    if analysis.lines.count == analysis.stanzas.count:
        return natural_rhythms(lattice.given, candidates, n_found)
    options = LineOptions.of(lattice.given, candidates)
    found = search(lattice.given, options, metre.scores(pins, options, bonuses), n_found, slots=2)
    return found.unless_one_line(lattice.given, candidates)


def natural_rhythms(given: Marks, candidates: Candidates, count: int) -> Rhythms:
    """One line shows no metre, so its rhythms are the CRF's own."""
    log_probability = candidates.log_probability.take(given.analysis.stanza_lines.starts, 0)[:, :count]
    scores = np.full((len(log_probability), count), -np.inf)
    scores[:, : log_probability.shape[1]] = log_probability
    rests = np.maximum(given[RESTS], 0)[:, None].repeat(count, axis=1)
    return Rhythms(candidates.beats.take(np.arange(count), 1, mode="clip"), rests, scores)


@lru_cache(maxsize=8)
def _counting_graph(n_feels: int, slots: int) -> Graph:
    """A state for each count so far and feel. A label is a feel, a line's count, and which of the best
    `slots` candidates with that count."""
    label = np.arange(n_feels * EVEN * slots).reshape(n_feels, -1)
    feels = np.arange(n_feels)
    stay = Graph(
        label, feels[:, None].repeat(label.shape[1], axis=1), np.zeros(label.shape), np.zeros(n_feels), feels
    )
    return counted(stay, label.ravel() // slots % EVEN, np.zeros(EVEN))


def search(given: Marks, options: LineOptions, scores: Scores, n_best: int | None, slots: int) -> Rhythms:
    """The N best, or with no `n_best`, the best in each feel.

    slots: how many candidates of a line take part for each feel and count. With n_best, none is missed.
    """
    analysis, stanzas = given.analysis, given.analysis.stanza_lines
    n_lines, n_candidates, n_feels, _ = scores.options.shape

    # by_count[line, feel, count, k]: the score of candidate k with the rests that bring it to that count.
    by_count = np.full((n_lines, n_feels, EVEN, n_candidates), -np.inf, np.float32)
    counts = (options.beats[:, :, None] + np.arange(ENDS)) % EVEN  # [lines, K, R]
    by_count[np.arange(n_lines)[:, None, None], :, counts, np.arange(n_candidates)[:, None]] = (
        scores.options.swapaxes(2, 3)
    )
    candidate, emissions = (
        each.T.reshape(n_lines, -1) for each in top_labels(by_count.reshape(-1, n_candidates), slots)
    )
    del by_count

    graph = _counting_graph(n_feels, slots)
    graph = graph._replace(
        weight=scores.positions.swapaxes(0, 1).repeat(slots, axis=2).reshape(graph.label.shape)
    )
    lattice = Lattice(emissions, stanzas, graph, scores.endings.swapaxes(1, 2).reshape(stanzas.count, -1))
    paths = lattice.best_from_each_start() if n_best is None else lattice.best(n_best)

    chosen = _columns(candidate, paths.labels)  # [lines, N]
    added = (paths.labels // slots - _columns(options.beats, chosen) - options.given[:, None]) % EVEN
    rests = np.maximum(given[RESTS], 0)[:, None].repeat(chosen.shape[1], axis=1)
    rests[analysis.lines.lasts] += added
    if options.candidates.rests is not None:
        rests += _columns(options.candidates.rests, analysis.lines.spread(chosen))
    beats = _columns(options.candidates.beats, analysis.line_syllables.spread(chosen))
    return Rhythms(
        beats,
        rests,
        paths.scores.astype(float)
        if n_best is None
        else _merged(paths.scores, chosen * EVEN + added, stanzas),
    )


def _merged(scores: np.ndarray, choices: np.ndarray, stanzas: Sequences) -> np.ndarray:
    """Paths that differ only in their feel are one rhythm: the first gets their summed score."""
    same = stanzas.sum(choices[:, :, None] != choices[:, None, :]) == 0  # [stanzas, N, N]
    best = np.maximum.reduce(scores, 1, keepdims=True)
    totals = (same * np.exp(scores - best, dtype=np.float64)[:, None, :]).sum(axis=2)
    is_first = (same.argmax(axis=2) == np.arange(scores.shape[1])) & (totals > 0)
    return np.log(totals, where=is_first, out=np.full(totals.shape, -np.inf)) + best
