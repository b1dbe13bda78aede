"""The CRF for reading: how likely each word is to end a phrase and to be its nucleus, at two paces."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..crf import Sequences, Templates, Weights, marginals
from ..crf.adapt import Change, minibatches
from ..features import FeatureSet
from ..text.analysis import Analysis
from .encoder import ANY_SLASH, NUCLEUS, SLASH, SLOW_NUCLEUS, STRESS, encoder_log_odds
from .phrase_lattice import AFTER, BEFORE, ENDS, ON, PLACE

SETTINGS: dict[str, Any] = {
    "rate": 0.05,
    "decay": 0.05,
    "batch_size": 128,
    "epochs": 3,
    "least_change": 0.05,
}
ADAPT = {"rate": 0.1, "batch_size": 16, "epochs": 12, "least_change": 0.0}

# A feature has seven weights. At each pace: for ending a phrase, being its nucleus, and following that.
_PACES, _MAIN, N_WEIGHTS = (slice(0, 3), slice(3, 6)), 6, 7
_WEIGHT_OF = np.empty(5, np.intp)  # the one that speaks for each output
_WEIGHT_OF[[SLASH, NUCLEUS, ANY_SLASH, SLOW_NUCLEUS, STRESS]] = 0, 1, 3, 4, _MAIN
ON_NUCLEUS = _WEIGHT_OF[NUCLEUS]
_TRAITS = np.array([ENDS, PLACE == ON, PLACE == AFTER], np.float32)  # [3, labels]
_AWAITS_NUCLEUS = ENDS | (PLACE == BEFORE)
_TRANSITIONS = np.where(_AWAITS_NUCLEUS[:, None] == (PLACE != AFTER), 0, -np.inf)
_OPENING, _CLOSING = (np.where(allowed, 0, -np.inf).astype(np.float32) for allowed in (PLACE != AFTER, ENDS))


class Shares(NamedTuple):
    """How much the CRF's own features and the encoder each count in the scores."""

    features: float = 1.0
    encoder: float = 0.0


@dataclass(frozen=True, eq=False)
class JointCRF:
    templates: Templates
    weights: Weights

    def to_dict(self) -> dict[str, Any]:
        return {"templates": self.templates.texts, "weights": self.weights.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "JointCRF":
        return cls(Templates(data["templates"]), Weights.from_dict(data["weights"]))


def probabilities(analysis: Analysis, model: JointCRF, features: FeatureSet, shares: Shares) -> np.ndarray:
    """[words, 5] In the order of the encoder's outputs."""
    ids = model.templates.ids(analysis.once(features.columns), analysis.sentences)
    expected = _expectations(_scores(analysis, model.weights.score(ids), shares), analysis.sentences)
    return expected.take(_WEIGHT_OF, 1).round(6)


def _scores(analysis: Analysis, by_features: np.ndarray, shares: Shares) -> np.ndarray:
    """[words, 7]"""
    if shares.encoder:
        by_features *= shares.features
        by_features[:, _WEIGHT_OF] += shares.encoder * analysis.once(encoder_log_odds)
    return by_features


def _expectations(scores: np.ndarray, sentences: Sequences) -> np.ndarray:
    """[words, 7] The probability of what each weight stands for, where every phrase has one nucleus."""
    expected = np.empty(scores.shape)
    for pace in _PACES:
        emissions = scores[:, pace].dot(_TRAITS)
        emissions[sentences.starts] += _OPENING
        emissions[sentences.lasts] += _CLOSING
        expected[:, pace] = marginals(emissions, sentences, _TRANSITIONS)[0].dot(_TRAITS.T)
    expected[:, _MAIN] = 1 / (1 + np.exp(-scores[:, _MAIN]))
    return expected


def learn(
    model: JointCRF,
    analysis: Analysis,
    targets: np.ndarray,
    importance: np.ndarray,
    features: FeatureSet,
    shares: Shares,
    settings: dict[str, Any],
) -> JointCRF:
    """Move a model towards some probabilities, by gradient descent. CRFsuite can learn only from certainties.

    targets: [words, 5], NaN where unknown. importance: [words], 0 for a sentence that is unmarked.
    """
    sentences, wanted = analysis.sentences, np.empty((analysis.size, N_WEIGHTS), np.float32)
    wanted[:, _WEIGHT_OF] = targets
    for ends, nucleus, after in (wanted[:, pace].T for pace in _PACES):
        ends[sentences.lasts] = 1
        surplus = sentences.count_before(np.nan_to_num(nucleus - ends).astype(float))
        after[:] = np.where(sentences.any(np.isnan(nucleus)), np.nan, surplus.clip(0, 1))
    weight = np.where(np.isnan(wanted), 0, importance[:, None]).astype(np.float32)
    wanted = np.nan_to_num(wanted)

    ids = model.templates.ids(features.columns(analysis), sentences)
    base, marked = _scores(analysis, model.weights.score(ids), shares), sentences.max(importance).nonzero()[0]
    change = Change(ids, np.eye(N_WEIGHTS) / shares.features, settings["rate"], settings["decay"])
    for chosen in minibatches(len(marked), settings["batch_size"], settings["epochs"]):
        at, batch = sentences.select(marked[chosen])
        expected = _expectations(base[at] + shares.features * change.score(at), batch)
        change.step(at, shares.features * (expected - wanted[at]) * weight[at])
    return JointCRF(model.templates, change.applied_to(model.weights, settings["least_change"]))


def untrained(features: FeatureSet) -> JointCRF:
    return JointCRF(features.templates, Weights.empty(N_WEIGHTS))
