"""Platt scaling: a slope and a shift on the log odds, so that probabilities match how often a mark is right."""

import numpy as np

_TINY = 1e-9
_PULL = 2.0  # towards no change, for when there are few examples


def _log_odds(probabilities: np.ndarray) -> np.ndarray:
    kept = np.minimum(np.maximum(probabilities, _TINY), 1 - _TINY)
    return np.log(kept / (1 - kept))


def calibrated(probabilities: np.ndarray, calibration: tuple[float, float]) -> np.ndarray:
    """Certainties stay certain."""
    slope, shift = calibration
    scaled = 1 / (1 + np.exp(-slope * _log_odds(probabilities) - shift))
    return np.where(abs(probabilities - 0.5) > 0.5 - _TINY, probabilities, scaled)


def fit_calibration(probabilities: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Logistic regression by Newton's method, on predictions for examples that were not trained on."""
    inputs = np.stack([_log_odds(probabilities), np.ones(len(truth))], axis=1)
    unchanged = values = np.array([1.0, 0.0])
    for _ in range(50):
        predicted = 1 / (1 + np.exp(-inputs @ values))
        gradient = inputs.T @ (predicted - truth) + _PULL * (values - unchanged)
        curvature = (inputs.T * predicted * (1 - predicted)) @ inputs + _PULL * np.eye(2)
        values = values - np.linalg.solve(curvature, gradient).clip(-0.2, 0.2)
    return round(max(float(values[0]), 0.1), 3), round(float(values[1]), 3)
