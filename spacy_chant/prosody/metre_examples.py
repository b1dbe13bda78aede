"""From marked chants to examples for the metre model."""

from typing import Any

import numpy as np

from ..crf import Templates, Weights
from ..marks.bars import EVEN
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import Marks
from ..text.signs import NEWLINE
from .beat_labels import AFTER_GAP, syllable_labels
from .beats import SETTINGS as CRF_SETTINGS
from .beats import BeatLattice, BeatModel, Candidates, fit_beats, given_marks
from .metre import ENDS, FEELS, SIZES, LineOptions, Metre, with_inner_rests
from .metre_features import TEMPLATES, diction_ids
from .metre_training import MetreExamples, fit_metre

SETTINGS: dict[str, Any] = {
    "candidates": 6,
    "trust": 0.7,
    "folds": 4,
    "run": 6,  # neighbouring stanzas, such as the verses of a song, stay in one fold
    "prose_words": 12,
    "fragments": 0.15,  # the share of chants also seen cut short, as while a teacher is typing one
    "rate": 0.05,
    "decay": 0.5,
    "word_rate": 0.1,
    "word_decay": 0.1,
    "table_rate": 0.3,
    "trust_rate": 0.05,
    "batch_size": 24,
    "epochs": 8,
    "least_change": 0.01,
}
ADAPT = {"rate": 0.1, "table_rate": 0.6}


def train_metre(gold: Marks, is_sung: np.ndarray, beats: BeatModel, settings: dict[str, Any]) -> Metre:
    """The metre must learn how far to trust the CRF on new chants, so each gets its candidates from a CRF
    that was trained without it. is_sung: [stanzas]."""
    analysis, n_feels, n_folds = gold.analysis, len(FEELS), settings["folds"]
    weights = Weights.empty(n_feels * ENDS), Weights.empty(n_feels)
    tables = np.zeros((n_feels, EVEN, EVEN), np.float32), np.zeros((SIZES, n_feels, EVEN), np.float32)
    metre = Metre(
        Templates(TEMPLATES), *weights, settings["candidates"], settings["trust"], *tables, beats.is_spoken
    )

    is_chant = analysis.stanza_syllables.max(gold[BEAT])
    run = min(settings["run"], max(1, is_chant.sum() // n_folds))
    fold = analysis.stanza_lines.spread(is_chant.cumsum() // run % n_folds)
    models = [beats] * n_folds
    if is_chant.sum() >= n_folds:
        crfs = (
            fit_beats(analysis, gold[BEAT], beats.features, CRF_SETTINGS, fold != held)
            for held in range(n_folds)
        )
        models = [beats._replace(crf=crf) for crf in crfs]
    found = [BeatLattice(analysis, Marks(analysis), model).candidates(metre.n_candidates) for model in models]
    folds = analysis.line_syllables.spread(fold), analysis.line_syllables.spread(fold), fold
    candidates = Candidates(*(np.choose(which[:, None], arrays) for which, arrays in zip(folds, zip(*found))))
    # A stanza with no beats teaches the free feel, if it is a paragraph.
    is_broken = analysis.stanzas.max((analysis.gap & NEWLINE > 0) & (analysis.stanzas.after > 0))
    kept = is_chant | (~is_broken & (analysis.stanzas.lengths >= settings["prose_words"]))
    return fit_metre(metre, _examples(metre, gold, is_sung, candidates, kept), settings)


def adapt_metre(
    gold: Marks, is_sung: np.ndarray, beats: BeatModel, metre: Metre, settings: dict[str, Any]
) -> Metre:
    candidates = BeatLattice(gold.analysis, Marks(gold.analysis), beats).candidates(metre.n_candidates)
    is_chant = gold.analysis.stanza_syllables.max(gold[BEAT])
    return fit_metre(metre, _examples(metre, gold, is_sung, candidates, is_chant), SETTINGS | settings)


def _examples(
    metre: Metre, gold: Marks, is_sung: np.ndarray, candidates: Candidates, kept: np.ndarray
) -> MetreExamples:
    """kept: [stanzas] those to learn from."""
    analysis, beat = gold.analysis, gold[BEAT]
    given = given_marks(analysis, Marks(analysis))
    candidates = with_inner_rests(given, candidates) if metre.is_even else candidates
    lines = analysis.line_syllables
    stanzas = analysis.stanza_lines
    is_chant = analysis.stanza_syllables.max(beat)
    gap = syllable_labels(beat, lines) - AFTER_GAP
    one, two, three = analysis.stanza_syllables.sum(gap[:, None] == [1, 2, 3]).T
    is_triple = two > one + three
    feel = np.where(is_chant, 2 * is_sung + is_triple, FEELS.index("free"))
    # The gold beats may be none of the candidates. Then the nearest stands for it.
    distance = lines.sum(candidates.beats != beat[:, None])
    if candidates.rests is not None:
        inner = (gold[RESTS] > analysis.typed_rests) & (analysis.lines.after > 0)
        distance += analysis.lines.sum(candidates.rests != inner[:, None])
    distance *= stanzas.spread(is_chant)[:, None]
    candidate = np.where(np.isfinite(candidates.log_probability), distance, np.inf).argmin(axis=1)
    rests = gold[RESTS][analysis.lines.lasts].clip(0, ENDS - 1) * stanzas.spread(is_chant)
    options = LineOptions.of(given, candidates)

    at, kept_stanzas = stanzas.select(kept)
    word_at, kept_lines = analysis.lines.select(at)
    ids = metre.feature_ids(analysis, options).reshape(-1, *options.beats.shape)
    return MetreExamples(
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
