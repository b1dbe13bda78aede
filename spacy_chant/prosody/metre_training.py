"""Train the metre model: a CRF over lines, whose labels carry the feel and the count so far."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..crf import Sequences, Templates, Weights, marginals
from ..crf.adapt import Adagrad, Change, minibatches
from ..crf.weights import on_grid
from ..text.analysis import Analysis
from .beats import Candidates
from .metre import PHRASE, RESTS, SIZES, Metre, Options
from .metre_features import TEMPLATES, stanza_lines
from .rhythm import rhythm_labels

FEELS = ("duple", "triple", "slow", "free")
RATE, DECAY, EPOCHS, BATCH = 0.05, 0.5, 8, 24
FRAGMENTS = 0.15  # the share of chants also seen cut short, as while a teacher is typing one

# A label is (feel, count before the line, the line's count).
_FEEL, _BEFORE, _COUNT = np.indices((len(FEELS), PHRASE, PHRASE)).reshape(3, -1)
_AFTER = (_BEFORE + _COUNT) % PHRASE
_TRANSITIONS = np.where((_FEEL[:, None] == _FEEL) & (_AFTER[:, None] == _BEFORE), 0, -np.inf)
_NEVER = -60.0


class Gold(NamedTuple):
    analysis: Analysis
    beat: np.ndarray
    rests: np.ndarray


def train_metre(): ...
def adapt_metre(): ...


class Lessons(NamedTuple):
    """What the model should choose for each line."""

    ids: np.ndarray  # [T, lines, K]
    log_probability: np.ndarray  # [lines, K]
    beats: np.ndarray  # [lines, K]
    candidate: np.ndarray  # [lines]
    rests: np.ndarray  # [lines]
    feel: np.ndarray  # [lines]
    lengths: np.ndarray  # [stanzas] in lines


def untrained() -> Metre:
    n_feels = len(FEELS)
    positions, endings = (
        np.zeros((n_feels, PHRASE, PHRASE), np.float32),
        np.zeros((SIZES, n_feels, PHRASE), np.float32),
    )
    return Metre(Templates(TEMPLATES), Weights.empty(n_feels * RESTS), 8, 0.7, positions, endings)


def lessons(
    metre: Metre,
    analysis: Analysis,
    candidates: Candidates,
    gold: tuple[np.ndarray, np.ndarray] | None,
    kept: np.ndarray,
) -> Lessons:
    """gold: the beats, [syllables], and rests, [words]; None for prose. kept: [stanzas] those to learn from."""
    lines, stanzas = analysis.line_syllables, analysis.once(stanza_lines)
    options = Options.of(analysis, candidates)
    candidate = rests = np.zeros(lines.count, np.intp)
    feel = np.full(stanzas.count, FEELS.index("free"))
    if gold is not None:
        # The gold reading may be none of the candidates. Take the nearest that can make the same count.
        needed = (lines.sum(gold[0]) + analysis.lines.sum(gold[1]))[:, None] - options.beats
        distance = lines.sum(candidates.beats != gold[0][:, None]) + 100 * abs(
            needed - needed.clip(0, RESTS - 1)
        )
        candidate = np.where(np.isfinite(candidates.log_probability), distance, np.inf).argmin(axis=1)
        rests = needed[np.arange(lines.count), candidate].clip(0, RESTS - 1)
        gaps = analysis.over_syllables(analysis.stanzas).sum(
            rhythm_labels(gold[0], lines)[:, None] == [6, 7, 8]
        )
        feel = (gaps * [1, 1, 2]).argmax(axis=1)
    at, kept_stanzas = stanzas.select(kept)
    ids = metre.feature_ids(analysis, options).reshape(-1, *options.beats.shape)
    by_line = (candidates.log_probability, options.beats, candidate, rests, stanzas.spread(feel))
    return Lessons(ids[:, at], *(values[at] for values in by_line), kept_stanzas.lengths)


def fit_metre(metre: Metre, parts: list[Lessons], rate: float = 1.0) -> Metre:
    """Move a metre model towards some lessons. rate: relative to the usual one."""
    ids = np.concatenate([part.ids for part in parts], axis=1)
    data = Lessons(ids, *(np.concatenate(values) for values in list(zip(*parts))[1:]))
    stanzas, n_candidates = Sequences(data.lengths), data.beats.shape[1]
    ids = ids.reshape(len(ids), -1)
    feel, rests = np.indices((len(FEELS), RESTS)).reshape(2, -1)
    in_metre = feel < len(FEELS) - 1
    basis = np.vstack(
        [in_metre, (rests == np.arange(RESTS)[:, None]) & in_metre, feel == np.arange(len(FEELS))[:, None]]
    )
    change = Change(ids, basis, RATE * rate, DECAY)
    positions, endings = (
        Adagrad(values.shape, 6 * RATE * rate) for values in (metre.positions, metre.endings)
    )
    trust, base = Adagrad((1,), RATE), metre.weights.score(ids)

    cutter = np.random.RandomState(0)
    for chosen in minibatches(stanzas.count, BATCH, EPOCHS):
        lengths = stanzas.lengths[chosen]
        cut = cutter.rand(len(chosen)) < FRAGMENTS
        batch = Sequences(np.where(cut, np.minimum(lengths, cutter.randint(2, 4, len(chosen))), lengths))
        lines = batch.spread(stanzas.starts[chosen]) + batch.before
        at = (lines[:, None] * n_candidates + np.arange(n_candidates)).ravel()
        scores = (base[at] + change.score(at)).reshape(len(lines), n_candidates, len(FEELS), RESTS)
        now = replace(
            metre,
            trust=metre.trust + trust.values[0],
            positions=metre.positions + positions.values,
            endings=metre.endings + endings.values,
        )
        by_option, by_position, by_ending = _gradients(now, scores, data, lines, batch)
        change.step(at, by_option.reshape(len(at), -1))
        trust.step((by_option[:, :, :-1].sum(axis=(2, 3)) * data.log_probability[lines].clip(_NEVER)).sum())
        positions.step(by_position)
        endings.step(by_ending)
    return Metre(
        metre.templates,
        change.applied_to(metre.weights, least=0.02),
        metre.n_candidates,
        float(on_grid(metre.trust + trust.values)[0].clip(0.05)),
        on_grid(metre.positions + positions.values),
        on_grid(metre.endings + endings.values),
    )


def _gradients(
    metre: Metre, scores: np.ndarray, data: Lessons, lines: np.ndarray, stanzas: Sequences
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradient of the loss by `scores`, by the positions and by the endings."""
    line, last = np.arange(len(lines)), stanzas.ends - 1
    size = np.minimum(stanzas.lengths, SIZES) - 1
    free = scores[:, 0, -1, 0].copy()
    scores = scores + metre.trust * data.log_probability[lines, :, None, None].astype(float)
    scores[:, :, -1] = -np.inf
    scores[:, 0, -1, 0] = free
    counts = (data.beats[lines, :, None] + np.arange(RESTS)) % PHRASE  # [lines, K, R]
    has_count = (counts[..., None] == np.arange(PHRASE)).astype(float)  # [lines, K, R, count]
    potentials = np.exp(scores - scores.max(axis=(1, 2, 3), keepdims=True))
    by_count = np.einsum("lkfr,lkrc->lfc", potentials, has_count) + np.exp(_NEVER)

    emissions = np.log(by_count)[:, _FEEL, _COUNT] + metre.positions.ravel()
    emissions[stanzas.starts] += np.where(_BEFORE == 0, 0, -np.inf)
    emissions[last] += metre.endings[size][:, _FEEL, _AFTER]
    by_label = marginals(emissions, stanzas, _TRANSITIONS)[0].reshape(len(lines), len(FEELS), PHRASE, PHRASE)
    by_option = potentials * np.einsum("lfc,lkrc->lkfr", by_label.sum(axis=2) / by_count, has_count)

    feel, candidate, rests = data.feel[lines], data.candidate[lines], data.rests[lines]
    count = counts[line, candidate, rests]
    by_option[line, candidate, feel, rests] -= 1
    by_label[line, feel, stanzas.count_before(count) % PHRASE, count] -= 1
    by_label[:, -1] = 0  # the free feel counts nothing
    by_ending = np.zeros(metre.endings.shape)
    np.add.at(by_ending, (size[:, None], _FEEL, _AFTER), by_label[last].reshape(len(last), -1))
    return by_option, by_label.sum(axis=0), by_ending
