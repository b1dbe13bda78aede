"""Give speech the tune of its tones, and keep its timing and vowel quality (pitch-synchronous overlap-add)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..render.contour import tone_contour
from .recording import SAMPLE_RATE
from .script import Breath
from .spelling import Spelling
from .stressing import toned_syllables

APPROACH = int(0.12 * SAMPLE_RATE)  # samples in which the voice's own pitch gives way to the tone's
UNVOICED_STEP = SAMPLE_RATE // 200
SHORTEST_MOVE = int(0.09 * SAMPLE_RATE)
CLEAR = 0.3  # of the loudness nearby
QUIET = 1e-3
NOISE_WINDOW = 128  # samples: short, so that a stop keeps its burst
LEEWAY = 0.15  # a pulse is looked for within this share of the tracked period


class Tune(NamedTuple):
    tone: str
    vowel: int  # the sample where the nucleus's vowel starts, and the pitch starts to move
    edges: list[int]  # those of each syllable, from the nucleus to the end of its phrase


def tunes_of(breath: Breath, spelling: Spelling, edges: list[int]) -> list[Tune]:
    """edges: the sample where each symbol starts."""
    return [
        Tune(
            tone,
            edges[spelling.vowels[span.start]],
            [edges[spelling.starts[span.start]], *(edges[spelling.ends[at]] for at in span)],
        )
        for tone, span in toned_syllables(breath)
    ]


def retune(samples: np.ndarray, tunes: Sequence[Tune], middle: float) -> np.ndarray:
    """middle: the voice's usual pitch, in hertz."""
    # A click track must work without the extra.
    from scipy.ndimage import maximum_filter1d, uniform_filter1d

    from .pitch import track

    if not tunes:
        return samples
    times, hertz = track(samples, SAMPLE_RATE)
    frames, is_voiced = times * SAMPLE_RATE, ~np.isnan(hertz)
    if not is_voiced.any():
        return samples
    clock = np.arange(len(samples))
    voiced = np.interp(clock, frames, is_voiced) > 0.25
    pulses = _pulses(samples, voiced, SAMPLE_RATE / np.interp(clock, frames[is_voiced], hertz[is_voiced]))
    loudness = uniform_filter1d(np.abs(samples), SHORTEST_MOVE // 3)
    target, share = _targets(
        tunes, voiced & (loudness > CLEAR * maximum_filter1d(loudness, 4 * SHORTEST_MOVE))
    )
    periods, at = np.diff(pulses), pulses[:-1]
    to_target = periods * middle * 2 ** (target[at] / 12) / SAMPLE_RATE
    samples = np.where(voiced | (share < 1), samples, _scrambled(samples))
    shifted = _overlap_add(
        samples, pulses, np.where(voiced[at] & voiced[pulses[1:]], to_target ** share[at], 1)
    )
    gain = (loudness + QUIET) / (uniform_filter1d(np.abs(shifted), SHORTEST_MOVE // 3) + QUIET)
    return shifted * np.minimum(gain, 2)  # a new pitch must not change how a syllable swells


def _targets(tunes: Sequence[Tune], clear: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sample, the semitones wanted and how far they replace the voice's own. Only clear voice takes time."""
    target, share = np.zeros((2, len(clear)))
    elapsed, free = np.append(0, np.cumsum(clear)), 0
    for tone, vowel, (first, *ends) in tunes:
        end = ends[-1]
        if elapsed[end] - elapsed[vowel] < 2 * SHORTEST_MOVE:  # the consonant before it must help
            vowel = first
        # A syllable with too little voice to carry a movement joins the one before it.
        knots = [elapsed[end]]
        for edge in reversed(ends[:-1]):
            if min(knots[0] - elapsed[edge], elapsed[edge] - elapsed[vowel]) >= SHORTEST_MOVE:
                knots.insert(0, elapsed[edge])
        onset = max(first - APPROACH, free)
        place = np.interp(elapsed[onset:-1], [elapsed[vowel], *knots], np.arange(len(knots) + 1))
        places, semitones = zip(*tone_contour(0, len(knots), tone))
        target[onset:] = np.interp(place, places, semitones)
        share[onset:first], share[first : end + APPROACH // 2], free = (
            np.linspace(0, 1, first - onset),
            1,
            end,
        )
    return target, share


def _scrambled(samples: np.ndarray) -> np.ndarray:
    """The same noise with random phases. The voices buzz at their frame rate in an S, which sounds like a low note."""
    from scipy.signal import istft, stft

    spectra = abs(stft(samples, nperseg=NOISE_WINDOW)[2])
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(spectra.shape))
    return np.sqrt(2) * istft(spectra * phases, nperseg=NOISE_WINDOW)[1][: len(samples)].astype(np.float32)


def _pulses(samples: np.ndarray, voiced: np.ndarray, period: np.ndarray) -> np.ndarray:
    """The sample of each glottal pulse, and even steps where there is no voice."""
    margin = int(3 * period.max())
    padded, pulses = np.pad(samples, margin), [0]
    while (last := pulses[-1]) < len(samples) - 1:
        size = int(period[last])
        if not voiced[last]:
            step = UNVOICED_STEP
            if voiced[min(last + step, len(samples) - 1)]:  # voicing begins: get in step with its peaks
                step += int(np.argmax(np.abs(padded[margin + last + step :][:size])))
        else:
            start = margin + last - size // 2
            shortest = int((1 - LEEWAY) * size)
            longest = int((1 + LEEWAY) * size)
            ahead = padded[start + shortest : start + longest + size]
            step = shortest + int(np.argmax(np.correlate(ahead, padded[start : start + size])))
        pulses.append(last + step)
    return np.array(pulses[:-1])


def _overlap_add(samples: np.ndarray, pulses: np.ndarray, ratios: np.ndarray) -> np.ndarray:
    """ratios: for each period, the new pitch over the old."""
    periods = np.diff(pulses)
    # Count pulses faster where the pitch rises; a new pulse falls wherever the count is whole.
    counts = np.cumsum([0, *ratios])
    wanted = np.arange(1, counts[-1] - 1)
    targets = np.rint(np.interp(wanted, counts, pulses)).astype(int)
    sources = np.rint(np.interp(wanted, counts, np.arange(len(pulses)))).astype(int).clip(1, len(periods) - 1)
    margin = 2 * int(periods.max())
    shifted = np.zeros(len(samples) + 2 * margin, dtype=np.float32)
    for target, source in zip((targets + margin).tolist(), sources.tolist()):
        # A window longer than the new period would carry the old pitch through.
        left, right = (max(int(periods[at] / max(ratios[source], 1)), 1) for at in (source - 1, source))
        window = np.append(np.hanning(2 * left + 1)[:left], np.hanning(2 * right + 1)[right:-1])
        shifted[target - left : target + right] += (
            window * samples[pulses[source] - left : pulses[source] + right]
        )
    return shifted[margin:-margin]
