"""Fluency and prosody, as experts would score them: ridge regression on each sentence's timing, pitch and fit."""

from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from .fit import fit, squeezed
from .frames import Frames, between
from .hearing import HeardWord, Hearing
from .pauses import PAUSE, Juncture

FREE_PAUSE = 0.7  # seconds of a pause that don't count, where the marks allow one
# The experts heard sentences of up to about ten words, so short ones are joined and long ones are cut at slashes.
FEWEST_WORDS = {True: 4, False: 6}  # on each side of a cut, by whether a sentence ends there


@dataclass(frozen=True)
class Examiner:
    knots: np.ndarray  # [knots, features] each feature's effect is a straight line from one to the next
    weights: np.ndarray  # [(knots - 1) * features, 2]
    bias: np.ndarray  # [2]

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """[sentences, 2] Fluency and prosody."""
        return np.clip(ramps(features, self.knots) @ self.weights + self.bias, 0, 10)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Examiner":
        return cls(**data)


def ramps(features: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """Each climbs from 0 to 1 between two knots, so nothing is extrapolated beyond the speech that was scored."""
    climbed = (features[:, None] - knots[:-1]) / np.maximum(np.diff(knots, axis=0), 1e-6)
    return np.clip(climbed, 0, 1).reshape(len(features), -1)


def sentence_features(hearing: Hearing, junctures: list[Juncture]) -> tuple[np.ndarray, np.ndarray]:
    """[sentences, features], and [sentences] how many words each has."""
    edges, count = [0], len(hearing.words)
    for phrase in hearing.runs(lambda word: word.phrase):
        ends_sentence = hearing.words[phrase.stop - 1].marks["sentence_end"]
        if min(phrase.stop - edges[-1], count - phrase.stop) >= FEWEST_WORDS[ends_sentence]:
            edges.append(phrase.stop)
    edges.append(count)
    rows = [_features(hearing.words[a:b], junctures[a : b - 1], hearing.frames) for a, b in pairwise(edges)]
    return np.array(rows), np.diff(edges)


def _features(words: list[HeardWord], junctures: list[Juncture], frames: Frames) -> list[Any]:
    phones = [phone for word in words for phone in word.phones]
    fits, lengths = np.array([(phone.fit, phone.seconds) for phone in phones]).T
    vowels = [(word.vowel(i).seconds, level) for word in words for i, level in enumerate(word.levels)]
    vowel_lengths, levels = np.array(vowels).T
    log_vowels, syllables = np.log(vowel_lengths), len(vowels)

    free = np.array([FREE_PAUSE * (juncture.rule != "forbidden") for juncture in junctures] + [0])
    gaps = np.maximum([b.start - a.end for a, b in pairwise(words)] + [0] - free, 0)
    silences = np.maximum([juncture.silence for juncture in junctures] + [0] - free, 0)
    speaking, seconds = lengths.sum(), lengths.sum() + gaps.sum()

    span = between(words[0].start, words[-1].end)
    whole = Frames(frames.semitones[span], frames.decibels[span])
    within = np.r_[tuple(between(word.start, word.end) for word in words)] - span.start  # [frames in words]
    within = within[within < len(whole.decibels)]
    pitch = whole.semitones[whole.voiced] if whole.voiced.sum() > 1 else np.zeros(2)
    stray = whole.speaking.sum() - whole.speaking[within].sum()
    paces = np.array([(word.end - word.start) / len(word.phones) for word in words])  # seconds a phone
    weak_paces = [pace for word, pace in zip(words, paces) if max(word.levels) == 1]
    word_fits = [fit(word.phones) for word in words]
    return [
        # Rate
        seconds / syllables,
        seconds / len(phones),
        speaking / len(phones),
        seconds,
        len(words),
        len(phones),
        syllables,
        syllables / len(words),
        # Pauses
        gaps.sum() / len(words),
        gaps.max(),
        (gaps > 0.05).mean(),
        (silences > PAUSE).mean(),
        silences.sum() / seconds,
        silences.max(),
        stray / len(words),
        # Rhythm
        log_vowels.mean(),
        log_vowels.std(),
        (log_vowels - log_vowels.mean()) @ (levels > 1) / syllables,
        np.log(lengths).std(),
        lengths.max(),
        squeezed(phones),
        paces.std(),
        np.mean(weak_paces or [0.1]),
        paces[-1],
        vowel_lengths[-1] / vowel_lengths.mean(),
        abs(np.diff(log_vowels)).sum() / syllables,
        # Voice
        np.subtract(*np.percentile(pitch, [90, 10])),
        np.minimum(abs(np.diff(pitch)), 1).mean(),
        whole.voiced[within].mean(),
        (whole.decibels[within] < -25).mean(),
        abs(np.diff(whole.decibels[within])).mean(),
        # Fit
        fit(phones),
        fits.mean(),
        np.median(fits),
        fits.std(),
        min(word_fits),
    ]
