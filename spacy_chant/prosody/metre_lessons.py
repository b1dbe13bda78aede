"""From marked chants to lessons for the metre model."""

from typing import NamedTuple

import numpy as np

from ..crf import Templates, Weights
from ..text.analysis import Analysis
from ..text.signs import NEWLINE
from .beats import BeatLattice, BeatModel, Candidates, fit_beats
from .metre import FEELS, PHRASE, RESTS, SIZES, Metre, Options
from .metre_features import TEMPLATES, diction_ids, stanza_lines
from .metre_training import Lessons, fit_metre
from .rhythm import rhythm_labels

FOLDS = 4
RUN = 6  # neighbouring stanzas, such as the verses of a song, stay in one fold
CANDIDATES = 8
PROSE_WORDS = 12


class Gold(NamedTuple):
    analysis: Analysis
    beat: np.ndarray  # [syllables]
    rests: np.ndarray  # [words]
    sung: np.ndarray  # [stanzas] whether the marks come from a tune


def untrained() -> Metre:
    n_feels = len(FEELS)
    tables = Weights.empty(n_feels * RESTS), Weights.empty(n_feels)
    positions, endings = (
        np.zeros((n_feels, PHRASE, PHRASE), np.float32),
        np.zeros((SIZES, n_feels, PHRASE), np.float32),
    )
    return Metre(Templates(TEMPLATES), *tables, CANDIDATES, 0.7, positions, endings)


def train_metre(gold: Gold, beats: BeatModel) -> Metre:
    """The metre must learn how far to trust the CRF on new chants, so each gets its candidates from a CRF
    that was trained without it."""
    analysis, metre = gold.analysis, untrained()
    is_chant = _is_chant(gold)
    run = min(RUN, max(1, is_chant.sum() // FOLDS))
    fold = analysis.once(stanza_lines).spread(is_chant.cumsum() // run % FOLDS)
    models = [beats] * FOLDS
    if is_chant.sum() >= FOLDS:
        models = [fit_beats(analysis, gold.beat, beats.features, {}, fold != held) for held in range(FOLDS)]
    found = [BeatLattice(analysis, model).best(metre.n_candidates) for model in models]
    folds = analysis.line_syllables.spread(fold), analysis.line_syllables.spread(fold), fold
    candidates = Candidates(*(np.choose(which[:, None], arrays) for which, arrays in zip(folds, zip(*found))))
    return fit_metre(metre, lessons(metre, gold, candidates))


def adapt_metre(gold: Gold, beats: BeatModel, metre: Metre) -> Metre:
    candidates = BeatLattice(gold.analysis, beats).best(metre.n_candidates)
    return fit_metre(metre, lessons(metre, gold, candidates, _is_chant(gold)), rate=2.0)


def _is_chant(gold: Gold) -> np.ndarray:
    return gold.analysis.stanza_syllables.sum(gold.beat) > 0


def lessons(metre: Metre, gold: Gold, candidates: Candidates, kept: np.ndarray | bool = True) -> Lessons:
    """A stanza with no beats teaches the free feel, if it is a paragraph. kept: [stanzas] those to learn from."""
    analysis, is_chant = gold.analysis, _is_chant(gold)
    lines, stanzas = analysis.line_syllables, analysis.once(stanza_lines)
    is_paragraph = analysis.stanzas.sum((analysis.gap & NEWLINE > 0) & (analysis.stanzas.after > 0)) == 0
    kept = kept & (is_chant | (is_paragraph & (analysis.stanzas.lengths >= PROSE_WORDS)))

    gaps = analysis.stanza_syllables.sum(rhythm_labels(gold.beat, lines)[:, None] == [6, 7, 8])
    is_triple = gaps[:, 1] > gaps[:, 0] + gaps[:, 2]
    feel = np.where(is_chant, 2 * gold.sung + is_triple, FEELS.index("free"))
    # The gold reading may be none of the candidates. Then the nearest stands for it.
    distance = lines.sum(candidates.beats != gold.beat[:, None]) * stanzas.spread(is_chant)[:, None]
    candidate = np.where(np.isfinite(candidates.log_probability), distance, np.inf).argmin(axis=1)
    rests = gold.rests[analysis.lines.lasts].clip(0, RESTS - 1) * stanzas.spread(is_chant)
    options = Options.of(analysis, candidates)

    at, kept_stanzas = stanzas.select(kept)
    word_at, kept_lines = analysis.lines.select(at)
    ids = metre.feature_ids(analysis, options).reshape(-1, *options.beats.shape)
    return Lessons(
        ids[:, at],
        diction_ids(analysis)[:, word_at],
        kept_lines.lengths,
        candidates.log_probability[at],
        options.beats[at],
        candidate[at],
        rests[at],
        stanzas.spread(feel)[at],
        kept_stanzas.lengths,
    )
