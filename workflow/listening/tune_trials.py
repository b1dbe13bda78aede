"""Rises, falls and emphasis that Praat put into real speech. No person labelled any of them."""

from collections import defaultdict
from copy import deepcopy

import numpy as np

from spacy_chant.listening.hearing import HeardWord
from spacy_chant.listening.tunes import nucleus, prominences

from .attempts import Attempt, Memory, attempt, share
from .edits import at, praat_pitch, with_pitch

MARGINS = (0, 4, 8)  # by which another word beats the nucleus


def last_phrase(reading: Attempt) -> list[HeardWord]:
    return reading.hearing.words[reading.hearing.runs(lambda word: word.phrase)[-1]]


def _marked(reading: Attempt, tone: str) -> Attempt:
    copy = reading._replace(hearing=deepcopy(reading.hearing))
    nucleus(last_phrase(copy)).marks["tone"] = tone
    return copy


def resynthesised_tunes(readings: list[Attempt], memory: Memory) -> dict[str, str]:
    """Each last phrase is given a rise and a fall of 3 to 9 semitones, early or late, and is judged against both."""
    random, outcomes = np.random.default_rng(0), defaultdict(list)
    for reading in readings:
        phrase, original = last_phrase(reading), reading.clip.samples
        middle = np.median(praat_pitch(original, 0, np.inf)[1])
        for tone, sign in (("rise", 1), ("fall", -1)):
            size, onset = sign * random.uniform(3, 9), random.uniform(0, 0.5)
            corners = [onset, onset + 0.5], middle + size * np.array([-0.3, 0.7] if sign > 0 else [-0.6, 0.4])
            samples = with_pitch(
                original,
                nucleus(phrase).start,
                phrase[-1].end + 0.1,
                lambda old: np.interp(np.linspace(0, 1, len(old)), *corners),  # noqa: B023
            )
            if samples is None or not (edited := attempt(reading.clip, memory, samples)):
                continue
            outcomes[f"{tone} heard"].append(edited.report["phrases"][-1]["heard_tone"] == tone)
            for marked in ("rise", "fall"):
                told = _marked(edited, marked).corrected(f"should_{marked}")
                outcomes[f"should_{marked} right"] += [marked != tone] * bool(told)
                outcomes[f"should_{marked} found"] += [bool(told)] * (marked != tone)
    return {name: share(values) for name, values in sorted(outcomes.items())}


def natural_tunes(readings: list[Attempt]) -> dict[str, str]:
    """Untouched clips, judged against both tones. Praat's own pitch track is the second opinion."""
    outcomes = defaultdict(list)
    for reading in readings:
        phrase = last_phrase(reading)
        outcomes["heard as a fall"].append(reading.report["phrases"][-1]["heard_tone"] == "fall")
        pitch = praat_pitch(reading.clip.samples, nucleus(phrase).start, phrase[-1].end)[1]
        ending = np.median(pitch[-8:]) if len(pitch) else np.nan
        if _marked(reading, "fall").corrected("should_fall"):
            outcomes["should_fall confirmed"].append(len(pitch) > 0 and ending > np.percentile(pitch, 10) + 2)
        if _marked(reading, "rise").corrected("should_rise"):
            outcomes["should_rise confirmed"].append(len(pitch) > 0 and ending < np.percentile(pitch, 90) - 2)
    return {name: share(values) for name, values in sorted(outcomes.items())}


def emphasis(readings: list[Attempt], memory: Memory) -> dict[str, str]:
    """A stressed word is raised by 5 semitones and 5 decibels. And how often an untouched clip would be corrected."""
    random, found, leads = np.random.default_rng(0), [], []
    for reading in readings:
        phrase = last_phrase(reading)
        strengths = prominences(phrase, reading.hearing.frames)
        leads.append(strengths.max() - strengths[phrase.index(nucleus(phrase))])
        stressed = [word for word in phrase if max(word.levels) > 1]
        if len(stressed) < 2:
            continue
        word = stressed[random.integers(len(stressed))]
        samples = with_pitch(reading.clip.samples, word.start, word.end, lambda old: old + 5)
        if samples is not None:
            samples[at(word.start) : at(word.end)] *= 10 ** (5 / 20)
            edited = attempt(reading.clip, memory, samples)
            found.append(edited and edited.report["phrases"][-1]["stood_out"] == word.marks["start"])
    return {"found": share(found)} | {
        f"untouched, another word leads by over {margin}": share([lead > margin for lead in leads])
        for margin in MARGINS
    }
