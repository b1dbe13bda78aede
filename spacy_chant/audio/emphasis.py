"""Making a syllable stand out by its loudness. The voices' own stress is too slight to teach from."""

from collections.abc import Sequence

import numpy as np

from .recording import SAMPLE_RATE

FADE = int(0.03 * SAMPLE_RATE)


def louden(samples: np.ndarray, starts: np.ndarray, decibels: Sequence[float]) -> np.ndarray:
    """Give each syllable its gain, fading from one to the next around the sample where it `starts`."""
    fade = np.minimum(FADE, np.diff(starts).min(initial=2 * FADE) // 2)
    corners = np.column_stack([starts[1:] - fade, starts[1:] + fade]).ravel()
    gains = np.repeat(10 ** (np.array(decibels) / 20), 2)[:-1]  # one for the start, then two for each fade
    return samples * np.interp(np.arange(len(samples)), [0, *corners], gains).astype(np.float32)


def hush(samples: np.ndarray, edges: np.ndarray, pauses: list[int]) -> np.ndarray:
    """Silence long pauses, in which the voices hiss. `edges` holds the sample where each symbol starts."""
    gain = np.ones_like(samples)
    fade = np.linspace(1, 0, FADE)
    for pause in pauses:
        gap = gain[edges[pause] : edges[pause + 1]]
        if len(gap) > 4 * FADE:
            gap[FADE:] = np.concatenate([fade, np.zeros(len(gap) - 3 * FADE), fade[::-1]])
    return samples * gain
