"""Reading aloud, with a pause at each slash and nowhere else, and a lean on each nucleus."""

from dataclasses import replace

import numpy as np

from spacy_chant.audio.emphasis import hush, louden, raise_pitch
from spacy_chant.audio.recording import Sound, Spans
from spacy_chant.audio.script import Breath, breaths, spoken_lines
from spacy_chant.audio.spelling import spell
from spacy_chant.audio.stressing import stress
from spacy_chant.audio.stretching import whole_frames
from spacy_chant.audio.voice import FRAME, FRAME_RATE, Cast, Voice
from spacy_chant.render.schema import View, Word

# Seconds at the usual pace
PHRASE_PAUSE = 0.3
SENTENCE_PAUSE = 0.7
BLANK = 0.6
SYLLABLE = 0.26  # on average
MARGIN = 0.25

# For each stress level
LENGTH = {1: 1.0, 2: 1.0, 3: 1.2, 4: 1.3}
DECIBELS = {1: -3.0, 2: -2.0, 3: 2.0, 4: 3.0}
SEMITONES = {1: 0.0, 2: 0.0, 3: 3.5, 4: 4.5}


def estimate_seconds(view: View, pace: float) -> float:
    words = (word for line in spoken_lines(view) for word in line["words"])
    return pace * sum(SYLLABLE * len(word["syllables"]) + _pause_after(word) for word in words)


def read(view: View, pace: float, cast: Cast) -> tuple[list[Sound], Spans]:
    """`pace` multiplies every length."""
    by_start = {u.words[0]["start"]: u for u in breaths(view, lambda word: word["sentence_end"])}
    sounds: list[Sound] = []
    spans: Spans = {}
    now = MARGIN
    for word in (word for line in spoken_lines(view) for word in line["words"]):
        if not word["phones"]:
            for index in range(len(word["syllables"])):
                spans[word["start"], index] = (now, now + BLANK * pace)
                now += BLANK * pace
            now += _pause_after(word) * pace
        elif breath := by_start.get(word["start"]):
            sound, said = _perform(breath, cast(breath.speaker), pace, now)
            sounds.append(sound)
            spans |= said
            now = max(end for _, end in said.values()) + _pause_after(breath.words[-1]) * pace
    return sounds, spans


def _pause_after(word: Word) -> float:
    return SENTENCE_PAUSE if word["sentence_end"] else PHRASE_PAUSE if word["boundary"] else 0.0


def _perform(breath: Breath, voice: Voice, pace: float, now: float) -> tuple[Sound, Spans]:
    words = breath.words
    punctuation = ["," * word["boundary"] for word in words[:-1]] + breath.punctuation[-1:]
    said = stress(replace(breath, punctuation=punctuation), lambda s: (s["level"] or 1) >= 3)
    spelling = spell(said, punctuation)
    encoding = voice.encode(spelling.symbols)
    levels = [syllable["level"] or 1 for word in words for syllable in word["syllables"]]

    lengths = encoding.frames * pace
    for level, start, end in zip(levels, spelling.starts, spelling.ends):
        lengths[start:end] *= LENGTH[level] ** np.array(spelling.give[start:end])
    lengths[spelling.pauses] = PHRASE_PAUSE * pace * FRAME_RATE
    frames = whole_frames(lengths)
    offsets = np.cumsum([0, *frames])  # (symbols + 1,) the frame where each symbol starts

    samples = hush(voice.decode(encoding, frames), offsets * FRAME, spelling.pauses)
    starts, vowels, ends = (offsets[at] * FRAME for at in (spelling.starts, spelling.vowels, spelling.ends))
    semitones = np.zeros(len(samples))
    for level, start, vowel, end in zip(levels, starts, vowels, ends):
        # The pitch climbs into the vowel, holds, and falls back through the end of the syllable.
        corners = [start, vowel + 0.15 * (end - vowel), vowel + 0.55 * (end - vowel), end]
        semitones[start:end] = SEMITONES[level] * np.interp(np.arange(start, end), corners, [0, 1, 1, 0])
    samples = louden(raise_pitch(samples, semitones), starts, [DECIBELS[level] for level in levels])

    seconds = (now + (offsets - offsets[spelling.starts[0]]) / FRAME_RATE).tolist()
    keys = [(word["start"], index) for word in words for index in range(len(word["syllables"]))]
    spans = {
        key: (seconds[start], seconds[end]) for key, start, end in zip(keys, spelling.starts, spelling.ends)
    }
    return (seconds[0], samples), spans
