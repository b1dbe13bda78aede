"""The click and the clap, made from a sine and from noise."""

import numpy as np

from .recording import SAMPLE_RATE


def _click(hertz: float, level: float) -> np.ndarray:
    time = np.arange(int(0.04 * SAMPLE_RATE)) / SAMPLE_RATE
    return level * np.sin(2 * np.pi * hertz * time) * np.exp(-time / 0.007)


def _clap(level: float) -> np.ndarray:
    time = np.arange(int(0.16 * SAMPLE_RATE)) / SAMPLE_RATE
    # Several hands never meet at quite the same time, and the room rings after the last.
    hands = ((0.0, 0.004), (0.008, 0.004), (0.017, 0.025))
    envelope = sum((time >= start) * np.exp((start - time) / decay) for start, decay in hands)
    band = np.hanning(15) * np.cos(2 * np.pi * 1500 * np.arange(-7, 8) / SAMPLE_RATE)
    clap = np.convolve(np.random.default_rng(0).standard_normal(len(time)), band, "same") * envelope
    return level * clap / np.abs(clap).max()


CLICK = _click(1200, 0.18)
ACCENT = _click(1800, 0.32)
CLAP = _clap(0.55)
