"""How much of a score comes from some of a model's features."""

from collections.abc import Collection

import numpy as np

from ..crf import Templates, Weights


def score_by(templates: Templates, weights: Weights, chosen: Collection[str], ids: np.ndarray) -> np.ndarray:
    """[T, n] -> [n, L] The scores that only the chosen templates give."""
    rows = [row for row, text in enumerate(templates.texts) if text in chosen]
    return (
        weights.score(ids.take(rows, 0)) if rows else np.zeros((ids.shape[1], weights.n_labels), np.float32)
    )
