"""A voice that says symbols for as long as we tell it to."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .recording import SAMPLE_RATE

FRAME = 256  # samples
FRAME_RATE = SAMPLE_RATE / FRAME
NOISE = 0.1  # the share of its natural variation that the voice keeps
LOUDNESS = 0.12  # root mean square of the louder half of the frames, so that the voices match


class Encoding(NamedTuple):
    frames: np.ndarray  # (symbols,) how long the voice would hold each symbol by itself
    means: np.ndarray  # (channels, symbols)
    spreads: np.ndarray  # (channels, symbols)


class Voice:
    """Keeps no state between calls, so threads can share it."""

    def __init__(self, model: Path, config: Path, early: float, middle: float) -> None:
        from .network import Network  # a click track must work without the extra

        settings = json.loads(config.read_text(encoding="utf-8"))
        self.early = early  # seconds by which a vowel sounds before its stress mark is due
        self.middle = middle  # its median pitch, in hertz
        self._ids = {symbol: ids[0] for symbol, ids in settings["phoneme_id_map"].items()}
        self._network = Network(model)

    def encode(self, symbols: list[str]) -> Encoding:
        return Encoding(*self._network.encode([self._ids[symbol] for symbol in symbols]))

    def decode(self, encoding: Encoding, frames: np.ndarray) -> np.ndarray:
        """Say each symbol for its whole number of `frames`. The same input gives the same samples."""
        means = np.repeat(encoding.means, frames, axis=1)  # (channels, frames)
        spreads = np.repeat(encoding.spreads, frames, axis=1)
        noise = np.random.default_rng(0).standard_normal(means.shape, dtype=np.float32)
        samples = self._network.decode(means + NOISE * spreads * noise)
        power = np.square(samples).reshape(-1, FRAME).mean(axis=1)  # (frames,)
        return samples * (LOUDNESS / np.sqrt(power[power >= np.median(power)].mean()))


Cast = Callable[[int], Voice]  # from a speaker's number to their voice
