"""Sharing a stretch of time among the symbols that must fill it."""

import numpy as np

RATES = np.geomspace(0.02, 200, 240)


def stretch(natural: np.ndarray, give: np.ndarray, total: float) -> np.ndarray:
    """Lengths that add up to `total`. Vowels change most and stops least, as in human speech."""
    # In a squeeze, each symbol keeps one frame for as long as there is room, so that no sound drops out.
    kept = 1 if total < natural.sum() else 0
    options = kept + (natural - kept) * RATES[:, None] ** give  # (rates, symbols)
    lengths = options[np.abs(options.sum(axis=1) - total).argmin()]
    return lengths * (total / lengths.sum())


def whole_frames(lengths: np.ndarray) -> np.ndarray:
    """Round the running total and not each length, so that errors never add up."""
    return np.diff(np.rint(np.cumsum(lengths)), prepend=0).astype(int)
