"""Give speech the tune of its tones, and keep its timing and vowel quality (pitch-synchronous overlap-add)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_chant.audio.recording import SAMPLE_RATE
from spacy_chant.audio.script import Breath
from spacy_chant.audio.spelling import Spelling
from spacy_chant.audio.stressing import toned_syllables
from spacy_chant.render.contour import tone_contour

APPROACH = int(0.12 * SAMPLE_RATE)  # samples in which the voice's own pitch gives way to the tone's
UNVOICED_STEP = SAMPLE_RATE // 200
LEEWAY = 0.15  # a pulse is looked for within this share of the tracked period
CONFIDENCE = 0.25  # a voice's last, creaky periods must be retuned too


class Tune(NamedTuple):
    """A tone, and the first and last sample of each syllable from the nucleus to the end of its phrase."""

    tone: str
    syllables: Sequence[tuple[int, int]]


def tunes_of(breath: Breath, spelling: Spelling, edges: list[int]) -> list[Tune]:
    """edges: the sample where each symbol starts. A tone starts with its nucleus's vowel."""
    return [
        Tune(
            tone,
            [
                (
                    edges[(spelling.starts if at > span.start else spelling.vowels)[at]],
                    edges[spelling.ends[at]],
                )
                for at in span
            ],
        )
        for tone, span in toned_syllables(breath)
    ]


def retune(samples: np.ndarray, tunes: Sequence[Tune], middle: float) -> np.ndarray:
    """middle: the voice's usual pitch, in hertz."""
    from spacy_chant.audio.pitch import track  # a click track must work without the extra

    if not tunes:
        return samples
    times, hertz = track(samples, SAMPLE_RATE, CONFIDENCE)
    frames, is_voiced = times * SAMPLE_RATE, ~np.isnan(hertz)
    if not is_voiced.any():
        return samples
    clock = np.arange(len(samples))
    voiced = np.interp(clock, frames, is_voiced) > 0.25
    pulses = _pulses(samples, voiced, SAMPLE_RATE / np.interp(clock, frames[is_voiced], hertz[is_voiced]))
    target, share = _targets(tunes, voiced)
    periods, at = np.diff(pulses), pulses[:-1]
    to_target = periods * middle * 2 ** (target[at] / 12) / SAMPLE_RATE
    return _overlap_add(samples, pulses, np.where(voiced[at] & voiced[pulses[1:]], to_target ** share[at], 1))


def _targets(tunes: Sequence[Tune], voiced: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sample, the semitones wanted and how far they replace the voice's own. Only voiced time counts."""
    target, share = np.zeros((2, len(voiced)))
    free = 0  # the first sample that the last tune left alone
    for tone, syllables in tunes:
        first, end = syllables[0][0], syllables[-1][1]
        if end <= first:
            continue
        place = np.zeros(end - first)
        for start, stop in syllables:
            passed = np.cumsum(voiced[start:stop]) / max(voiced[start:stop].sum(), 1)
            place[start - first : stop - first] += passed
            place[stop - first :] += 1
        target[first:end] = np.interp(place, *zip(*tone_contour(0, len(syllables), tone)))
        onset = max(first - APPROACH, free)
        target[onset:first], target[end:] = target[first], target[end - 1]
        share[onset:first], share[first : end + APPROACH // 2], free = (
            np.linspace(0, 1, first - onset),
            1,
            end,
        )
    return target, share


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
            start, shortest, longest = (
                margin + last - size // 2,
                int((1 - LEEWAY) * size),
                int((1 + LEEWAY) * size),
            )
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
