"""Train the examiner on the experts' mean scores, and see how well it agrees with them."""

from typing import Any

import numpy as np

from spacy_chant.listening.scores import Examiner, ramps

from .clips import Clip

QUANTILES = (0.005, 0.2, 0.5, 0.8, 0.93, 0.995)  # of each feature, for its knots
PENALTY = 80.0
FOLDS = 5
SCORES = ("fluency", "prosody")


def marks_given(clips: list[Clip]) -> np.ndarray:
    """[clips, 2, experts]"""
    return np.array([(clip.fluency, clip.prosody) for clip in clips])


def train(features: np.ndarray, targets: np.ndarray) -> Examiner:
    knots = np.quantile(features, QUANTILES, axis=0)
    inputs = ramps(features, knots)
    centred = inputs - inputs.mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + PENALTY * np.eye(inputs.shape[1]), centred.T @ targets)
    return Examiner(knots, weights, targets.mean(axis=0) - inputs.mean(axis=0) @ weights)


def by_folds(clips: list[Clip], features: np.ndarray) -> np.ndarray:
    """[clips, 2] Each clip's scores, from an examiner that never heard its speaker."""
    targets = marks_given(clips).mean(axis=2)
    folds = np.unique([clip.speaker for clip in clips], return_inverse=True)[1] % FOLDS
    predicted = np.zeros_like(targets)
    for fold in np.unique(folds):
        examiner = train(features[folds != fold], targets[folds != fold])
        predicted[folds == fold] = examiner(features[folds == fold])
    return predicted


def agreement(clips: list[Clip], predicted: np.ndarray) -> dict[str, Any]:
    """Pearson's r with the experts' mean, and beside it that of one expert with the other four."""
    given, is_child = marks_given(clips), np.array([clip.is_child for clip in clips])
    others = (given.sum(axis=2, keepdims=True) - given) / (given.shape[2] - 1)
    found: dict[str, Any] = {}
    for group, chosen in {"all": is_child | True, "children": is_child, "adults": ~is_child}.items():
        found[group] = {"clips": int(chosen.sum())}
        for column, score in enumerate(SCORES):
            experts, rest = given[chosen, column], others[chosen, column]
            found[group][score] = _r(predicted[chosen, column], experts.mean(axis=1))
            found[group][f"{score}_expert"] = round(float(np.mean(list(map(_r, experts.T, rest.T)))), 3)
    return found


def _r(one: np.ndarray, other: np.ndarray) -> float:
    return round(float(np.corrcoef(one, other)[0, 1]), 3)
