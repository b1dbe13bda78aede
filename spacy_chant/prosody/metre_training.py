"""Train the metre model: a CRF over lines, whose labels carry the feel and the count so far."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..crf import Sequences, marginals
from ..crf.adapt import Adagrad, Change, minibatches
from ..crf.weights import on_grid
from ..marks.bars import EVEN
from .metre import ENDS, FEELS, SIZES, Metre

# A label is (feel, count before the line, the line's count).
_FEEL, _BEFORE, _COUNT = np.indices((len(FEELS), EVEN, EVEN)).reshape(3, -1)
_AFTER = (_BEFORE + _COUNT) % EVEN
_TRANSITIONS = np.where((_FEEL[:, None] == _FEEL) & (_AFTER[:, None] == _BEFORE), 0, -np.inf)
_NEVER = -60.0


class MetreExamples(NamedTuple):
    """Some chants' options, and what the model should choose among them."""

    ids: np.ndarray  # [T, lines, K]
    word_ids: np.ndarray  # [T, words]
    n_words: np.ndarray  # [lines]
    log_probability: np.ndarray  # [lines, K]
    beats: np.ndarray  # [lines, K]
    candidate: np.ndarray  # [lines]
    rests: np.ndarray  # [lines]
    feel: np.ndarray  # [lines]
    n_lines: np.ndarray  # [stanzas]


def _bases() -> tuple[np.ndarray, np.ndarray]:
    """The directions that weights move in, [J, F * R] and [J, F]: feels and numbers of rests learn together."""
    traits = np.array(
        [[trait in feel.split() for feel in FEELS] for trait in ("sung", "spoken", "duple", "triple")]
    )
    by_feel = np.vstack([traits.any(axis=0), traits, np.array(FEELS) == "free"])
    by_rests = np.kron(by_feel[:3], np.eye(ENDS))
    return np.vstack([np.kron(by_feel, np.ones(ENDS)), by_rests]), by_feel[[1, 5]]


def fit_metre(metre: Metre, data: MetreExamples, settings: dict[str, Any]) -> Metre:
    """Move a metre model towards some examples."""
    stanzas, words, n_candidates = Sequences(data.n_lines), Sequences(data.n_words), data.beats.shape[1]
    ids, (basis, word_basis) = data.ids.reshape(len(data.ids), -1), _bases()
    change = Change(ids, basis, settings["rate"], settings["decay"])
    word_change = Change(data.word_ids, word_basis, settings["word_rate"], settings["word_decay"])
    base, word_base = metre.weights.score(ids), metre.diction.score(data.word_ids)
    positions, endings = (
        Adagrad(values.shape, settings["table_rate"]) for values in (metre.positions, metre.endings)
    )
    trust = Adagrad((1,), settings["trust_rate"])

    def moved() -> Metre:
        return replace(
            metre,
            trust=float(on_grid(metre.trust + trust.values)[0].clip(0.05)),
            positions=on_grid(metre.positions + positions.values),
            endings=on_grid(metre.endings + endings.values),
        )

    cutter = np.random.RandomState(0)
    for chosen in minibatches(stanzas.count, settings["batch_size"], settings["epochs"]):
        lengths, is_cut = stanzas.lengths[chosen], cutter.rand(len(chosen)) < settings["fragments"]
        batch = Sequences(np.where(is_cut, np.minimum(lengths, cutter.randint(2, 4, len(chosen))), lengths))
        lines = batch.spread(stanzas.starts[chosen]) + batch.before
        at = (lines[:, None] * n_candidates + np.arange(n_candidates)).ravel()
        word_at, line_words = words.select(lines)
        scores = (base[at] + change.score(at)).reshape(len(lines), n_candidates, len(FEELS), ENDS)
        scores += line_words.sum(word_base[word_at] + word_change.score(word_at))[:, None, :, None]

        by_option, by_position, by_ending = _gradients(moved(), scores, data, lines, batch)
        change.step(at, by_option.reshape(len(at), -1))
        word_change.step(word_at, line_words.spread(by_option.sum(axis=(1, 3))))
        trust.step((by_option[:, :, :-1].sum(axis=(2, 3)) * data.log_probability[lines].clip(_NEVER)).sum())
        positions.step(by_position)
        endings.step(by_ending)
    weights = change.applied_to(metre.weights, settings["least_change"])
    diction = word_change.applied_to(metre.diction, settings["least_change"])
    return replace(moved(), weights=weights, diction=diction)


def _gradients(
    metre: Metre, scores: np.ndarray, data: MetreExamples, lines: np.ndarray, stanzas: Sequences
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradient of the loss by `scores`, by the positions and by the endings."""
    line, last = np.arange(len(lines)), stanzas.lasts
    size = np.minimum(stanzas.lengths, SIZES) - 1
    free = scores[:, 0, -1, 0].copy()
    scores = scores + metre.trust * data.log_probability[lines, :, None, None].astype(float)
    scores[:, :, -1] = -np.inf
    scores[:, 0, -1, 0] = free
    counts = (data.beats[lines, :, None] + np.arange(ENDS)) % EVEN  # [lines, K, R]
    has_count = (counts[..., None] == np.arange(EVEN)).astype(float)  # [lines, K, R, count]
    potentials = np.exp(scores - scores.max(axis=(1, 2, 3), keepdims=True))
    by_count = np.einsum("lkfr,lkrc->lfc", potentials, has_count, optimize=True) + np.exp(_NEVER)

    emissions = np.log(by_count)[:, _FEEL, _COUNT] + metre.positions.ravel()
    emissions[stanzas.starts] += np.where(_BEFORE == 0, 0, -np.inf)
    emissions[last] += metre.endings[size][:, _FEEL, _AFTER]
    by_label = marginals(emissions, stanzas, _TRANSITIONS)[0].reshape(len(lines), len(FEELS), EVEN, EVEN)
    by_option = potentials * np.einsum(
        "lfc,lkrc->lkfr", by_label.sum(axis=2) / by_count, has_count, optimize=True
    )

    feel, count = data.feel[lines], counts[line, data.candidate[lines], data.rests[lines]]
    by_option[line, data.candidate[lines], feel, data.rests[lines]] -= 1
    by_label[line, feel, stanzas.count_before(count) % EVEN, count] -= 1
    by_label[:, -1] = 0  # the free feel counts nothing
    by_ending = np.zeros(metre.endings.shape)
    np.add.at(by_ending, (size[:, None], _FEEL, _AFTER), by_label[last].reshape(len(last), -1))
    return by_option, by_label.sum(axis=0), by_ending
