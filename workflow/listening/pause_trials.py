"""Pauses spliced in and cut out, and the comment on speed."""

from itertools import pairwise

import numpy as np
from parselmouth.praat import call

from spacy_chant.listening.pauses import junctures

from .attempts import Attempt, Memory, attempt, share
from .edits import at, room, sound_of, with_pause

LENGTHS = (0.3, 0.5, 0.8)  # seconds
FLUENT = 8  # on the experts' scale, the lowest score that means no noticeable pauses


def spliced_pauses(readings: list[Attempt], memory: Memory) -> dict[str, str]:
    """One in each clip, between two words that ran together where no slash is allowed."""
    random, found, right = np.random.default_rng(0), [], []
    for reading in readings:
        words, places = reading.hearing.words, junctures(reading.hearing, reading.slashes)
        tight = [i for i, (silence, rule) in enumerate(places) if rule == "forbidden" and silence < 0.1]
        if not tight:
            continue
        word = words[random.choice(tight)]
        samples = with_pause(reading.clip.samples, word.end, random.choice(LENGTHS))
        edited = attempt(reading.clip, memory, samples)
        named = edited.corrected("extra_pause") if edited else set()
        found.append(word.marks["start"] in named)
        right += [each == word.marks["start"] for each in named - reading.corrected("extra_pause")]
    return {"found": share(found), "comments right": share(right)}


def natural_pauses(readings: list[Attempt]) -> dict[str, str]:
    """Whether Praat also finds a silence where a learner is told of one."""
    confirmed = []
    for reading in readings:
        named = reading.corrected("extra_pause")
        for word, following in pairwise(reading.hearing.words):
            if word.marks["start"] in named:
                grid = call(
                    sound_of(reading.clip.samples), "To TextGrid (silences)", 100, 0, -25, 0.2, 0.05, "-", ""
                )
                times = np.linspace(word.end, following.start, 5)
                intervals = {call(grid, "Get interval at time", 1, time) for time in times}
                confirmed.append(any(call(grid, "Get label of interval", 1, each) for each in intervals))
    return {"comments that Praat confirms": share(confirmed)}


def missed_pauses(readings: list[Attempt], memory: Memory) -> dict[str, str]:
    """Two sentences of one speaker, joined with no gap and with a short one."""
    found, right = [], []
    by_speaker = sorted(readings, key=lambda reading: reading.clip.speaker)
    for first, second in zip(by_speaker[::2], by_speaker[1::2]):
        if first.clip.speaker != second.clip.speaker:
            continue
        last = first.hearing.words[-1]
        head = first.clip.samples[: at(last.end)]
        tail = second.clip.samples[at(second.hearing.words[0].start) :]
        for gap in (0, 0.25):
            samples = np.concatenate([head, room(first.clip.samples, gap), tail])
            joined = attempt(first.clip, memory, samples, f"{first.clip.text} {second.clip.text}")
            named = joined.corrected("missed_pause") if joined else set()
            right += [not gap and each == last.marks["start"] for each in named]
            found += [] if gap else [last.marks["start"] in named]
    return {"found": share(found), "comments right": share(right)}


def slow_readings(readings: list[Attempt]) -> dict[str, str]:
    halting = [(np.mean(reading.clip.fluency) < FLUENT, reading.corrected("slow")) for reading in readings]
    return {
        "comments right": share([is_halting for is_halting, told in halting if told]),
        "all clips below 8": share([is_halting for is_halting, _ in halting]),
    }
