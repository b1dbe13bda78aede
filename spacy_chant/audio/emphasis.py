"""Making a syllable stand out by loudness and pitch. The voices' own stress is too slight to teach from."""

from collections.abc import Sequence

import numpy as np

from spacy_chant.audio.recording import SAMPLE_RATE

FADE = int(0.03 * SAMPLE_RATE)
SHORTEST_PERIOD, LONGEST_PERIOD = SAMPLE_RATE // 400, SAMPLE_RATE // 65
VOICED = 0.6  # how like the next period a period must be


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


def raise_pitch(samples: np.ndarray, semitones: np.ndarray) -> np.ndarray:
    """Shift each sample's pitch, and keep its timing and vowel quality (pitch-synchronous overlap-add)."""
    pulses, voiced = _pulses(samples)
    periods = np.diff(pulses)
    # Count pulses faster where the pitch rises; a new pulse falls wherever the count is whole.
    counts = np.cumsum([0, *np.where(voiced, 2 ** (semitones[pulses[:-1]] / 12), 1)])
    wanted = np.arange(1, counts[-1] - 1)
    targets = np.rint(np.interp(wanted, counts, pulses)).astype(int)
    sources = np.rint(np.interp(wanted, counts, np.arange(len(pulses)))).astype(int).clip(1, len(periods) - 1)
    shifted = np.zeros(len(samples) + 4 * LONGEST_PERIOD, dtype=np.float32)
    for target, source in zip(targets + 2 * LONGEST_PERIOD, sources):
        left, right = periods[source - 1], periods[source]
        window = np.append(np.hanning(2 * left + 1)[:left], np.hanning(2 * right + 1)[right:-1])
        shifted[target - left : target + right] += window * samples[pulses[source - 1] : pulses[source + 1]]
    return shifted[2 * LONGEST_PERIOD : -2 * LONGEST_PERIOD]


def _pulses(samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sample of each glottal pulse, and whether the period after it is voiced."""
    padded = np.pad(samples, 2 * LONGEST_PERIOD).astype(float)
    pulses, voiced = [0], []
    while pulses[-1] < len(samples) - LONGEST_PERIOD - SHORTEST_PERIOD:
        ahead = padded[pulses[-1] + 3 * LONGEST_PERIOD // 2 :][: 2 * LONGEST_PERIOD]
        here = ahead[:LONGEST_PERIOD]
        energy = np.convolve(ahead**2, np.ones(LONGEST_PERIOD), "valid")  # (lags,)
        likeness = (np.correlate(ahead, here) / np.sqrt(energy * energy[0] + 1e-12))[SHORTEST_PERIOD:]
        # Two periods match as well as one, so shorter lags get a head start.
        lag = int(np.argmax(likeness * np.linspace(1, 0.75, len(likeness))))
        voiced.append(likeness[lag] > VOICED)
        step = SHORTEST_PERIOD + lag if voiced[-1] else SHORTEST_PERIOD
        if voiced[-1] and not any(voiced[-2:-1]):  # voicing begins: get in step with its peaks
            step = step // 2 + int(np.argmax(np.abs(samples[pulses[-1] + step // 2 :][:step])))
        pulses.append(pulses[-1] + step)
    return np.array(pulses), np.array(voiced)
