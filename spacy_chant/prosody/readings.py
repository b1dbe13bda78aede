"""The N best readings of whole chants: a search from line to line, with a beat counter in its state."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..crf import Graph, Lattice, Sequences, counted, top_labels
from ..text.analysis import Analysis
from ..text.masks import Masks
from .metre import PHRASE, RESTS, Options, Scores
from .metre_features import stanza_lines

_RESTS = np.arange(RESTS)


class Readings(NamedTuple):
    beats: np.ndarray  # [syllables, N]
    rests: np.ndarray  # [words, N]
    scores: np.ndarray  # [stanzas, N] log scores; -inf where a stanza has fewer readings


@lru_cache(maxsize=8)
def _counting_graph(n_feels: int, slots: int) -> Graph:
    """A state for each count so far and feel. A label is a feel, a line's count, and which of the best
    `slots` candidates with that count."""
    label = np.arange(n_feels * PHRASE * slots).reshape(n_feels, -1)
    feels = np.arange(n_feels)
    stay = Graph(
        label, feels[:, None].repeat(label.shape[1], axis=1), np.zeros(label.shape), np.zeros(n_feels), feels
    )
    return counted(stay, label.ravel() // slots % PHRASE, np.zeros(PHRASE))


@lru_cache(maxsize=8)
def _cell_offsets(n_feels: int, n_candidates: int) -> np.ndarray:
    """[K, F, 1] Where each candidate and feel lies within a line's part of `by_count`."""
    return np.arange(n_candidates)[:, None, None] + np.arange(n_feels)[:, None] * (PHRASE * n_candidates)


def search(analysis: Analysis, options: Options, scores: Scores, n_best: int, slots: int) -> Readings:
    """slots: how many candidates of a line take part for each feel and count. With n_best, none is missed."""
    stanzas = analysis.once(stanza_lines)
    n_lines, n_candidates, n_feels, _ = scores.options.shape
    line = np.arange(n_lines)[:, None]

    # by_count[line, feel, count, k]: the score of candidate k with the rests that bring it to that count.
    counts = (options.beats[:, :, None, None] + _RESTS) % PHRASE  # [lines, K, 1, R]
    by_count = np.full((n_lines, n_feels, PHRASE, n_candidates), -np.inf, np.float32)
    cells = (line[:, :, None, None] * (n_feels * PHRASE) + counts) * n_candidates
    by_count.put(cells + _cell_offsets(n_feels, n_candidates), scores.options)
    best = top_labels(by_count.reshape(-1, n_candidates), slots)
    candidate, emissions = (values.T.reshape(n_lines, -1) for values in best)

    graph = _counting_graph(n_feels, slots)
    graph = graph._replace(
        weight=scores.positions.swapaxes(0, 1).repeat(slots, axis=2).reshape(graph.label.shape)
    )
    paths = Lattice(emissions, stanzas, graph, scores.endings.swapaxes(1, 2).reshape(stanzas.count, -1)).best(
        n_best
    )

    chosen = candidate[line, paths.labels]  # [lines, N]
    added = (paths.labels // slots - options.beats[line, chosen] - options.given[:, None]) % PHRASE
    rests = np.maximum(analysis.once(Masks).rests, 0)[:, None].repeat(n_best, axis=1)
    rests[analysis.lines.lasts] += added
    syllables = analysis.line_syllables
    beats = options.candidates.beats.take(
        syllables.spread(chosen) + np.arange(syllables.size)[:, None] * n_candidates
    )
    return Readings(beats, rests, _merged(paths.scores, chosen * PHRASE + added, stanzas))


def _merged(scores: np.ndarray, choices: np.ndarray, stanzas: Sequences) -> np.ndarray:
    """Paths that differ only in their feel are one reading: the first gets their summed score."""
    same = stanzas.sum(choices[:, :, None] != choices[:, None, :]) == 0  # [stanzas, N, N]
    best = scores[:, :1]
    totals = (same * np.exp(scores - best, dtype=np.float64)[:, None, :]).sum(axis=2)
    is_first = (same.argmax(axis=2) == np.arange(scores.shape[1])) & (totals > 0)
    return np.log(totals, where=is_first, out=np.full(totals.shape, -np.inf)) + best
