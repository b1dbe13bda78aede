"""Reading aloud, with a pause at each slash and nowhere else, a lean on each nucleus, and its tone."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ..render.schema import View, Word
from .emphasis import hush, louden
from .recording import Moment, Sound, SyllableTimes
from .retuning import retune, tunes_of
from .script import Breath, breaths, spoken_lines
from .spelling import spell
from .stressing import stress, toned_syllables
from .stretching import whole_frames
from .voice import FRAME, FRAME_RATE, Cast, Voice

# Seconds at the usual pace
PHRASE_PAUSE = 0.3
SENTENCE_PAUSE = 0.7
BLANK = 0.6
SYLLABLE = 0.26  # on average
MARGIN = 0.25
ECHO = 1.2  # a learner takes so many times as long

# For each stress level
LENGTH = {1: 1.0, 2: 1.0, 3: 1.2, 4: 1.3}
DECIBELS = {1: -3.0, 2: -2.0, 3: 2.0, 4: 3.0}

# The voices go creaky at a full stop, and a creak can't rise. Nor can a short syllable both fall and rise.
RISING_END = {"rise": "?", "fall-rise": "?"}
LONE_NUCLEUS = {"fall": 1.0, "rise": 1.15, "fall-rise": 1.4}


def estimate_seconds(view: View, pace: float, echo: bool) -> float:
    words = (word for line in spoken_lines(view) for word in line["words"])
    return (
        (1 + ECHO * echo)
        * pace
        * sum(SYLLABLE * len(word["syllables"]) + _pause_after(word) for word in words)
    )


def read(view: View, pace: float, echo: bool, cast: Cast) -> tuple[list[Sound], list[Moment]]:
    """`pace` multiplies every length. echo: after each phrase, leave room to say it again."""
    ends: Literal["boundary", "sentence_end"] = "boundary" if echo else "sentence_end"
    by_start = {breath.words[0]["start"]: breath for breath in breaths(view, lambda word: word[ends])}
    sounds: list[Sound] = []
    timeline: list[Moment] = []
    now, echoed = MARGIN, 0
    for word in (word for line in spoken_lines(view) for word in line["words"]):
        if not word["phones"]:
            said, last = {(word["start"], 0): (now, now + BLANK * pace)}, word
        elif breath := by_start.get(word["start"]):
            sound, said = _perform(breath, cast(breath.speaker), pace, now)
            sounds.append(sound)
            last = breath.words[-1]
        else:
            continue
        timeline += [
            Moment(kind="syllable", word=at, index=index, start=start, end=end, echo=False)
            for (at, index), (start, end) in said.items()
        ]
        if echo and last["boundary"]:
            timeline += _echo(timeline[echoed:], timeline[-1]["end"] + SENTENCE_PAUSE * pace)
            echoed = len(timeline)
        now = timeline[-1]["end"] + (SENTENCE_PAUSE if timeline[-1]["echo"] else _pause_after(last)) * pace
    return sounds, timeline


def _echo(phrase: list[Moment], now: float) -> list[Moment]:
    began = phrase[0]["start"]
    return [
        {
            **each,
            "start": now + ECHO * (each["start"] - began),
            "end": now + ECHO * (each["end"] - began),
            "echo": True,
        }
        for each in phrase
    ]


def _pause_after(word: Word) -> float:
    return SENTENCE_PAUSE if word["sentence_end"] else PHRASE_PAUSE if word["boundary"] else 0.0


def _perform(breath: Breath, voice: Voice, pace: float, now: float) -> tuple[Sound, SyllableTimes]:
    words = breath.words
    punctuation = ["," * word["boundary"] for word in words[:-1]] + breath.punctuation[-1:]
    toned = list(toned_syllables(breath))
    if toned and toned[-1][1].stop == sum(len(word["syllables"]) for word in words):
        punctuation[-1] = RISING_END.get(toned[-1][0], punctuation[-1])
    said = stress(replace(breath, punctuation=punctuation), lambda s: (s["level"] or 1) >= 3)
    spelling = spell(said, punctuation)
    encoding = voice.encode(spelling.symbols)
    levels = [syllable["level"] or 1 for word in words for syllable in word["syllables"]]

    lengths = encoding.frames * pace
    lone = {span.start: LONE_NUCLEUS[tone] for tone, span in toned if len(span) == 1}
    for at, (level, start, end) in enumerate(zip(levels, spelling.starts, spelling.ends)):
        lengths[start:end] *= (LENGTH[level] * lone.get(at, 1)) ** np.array(spelling.give[start:end])
    lengths[spelling.pauses] = PHRASE_PAUSE * pace * FRAME_RATE
    frames = whole_frames(lengths)
    offsets = np.cumsum([0, *frames])  # (symbols + 1,) the frame where each symbol starts

    samples = hush(voice.decode(encoding, frames), offsets * FRAME, spelling.pauses)
    samples = retune(samples, tunes_of(breath, spelling, (offsets * FRAME).tolist()), voice.middle)
    samples = louden(samples, offsets[spelling.starts] * FRAME, [DECIBELS[level] for level in levels])

    seconds = (now + (offsets - offsets[spelling.starts[0]]) / FRAME_RATE).tolist()
    keys = [(word["start"], index) for word in words for index in range(len(word["syllables"]))]
    spans = {
        key: (seconds[start], seconds[end]) for key, start, end in zip(keys, spelling.starts, spelling.ends)
    }
    return (seconds[0], samples), spans
