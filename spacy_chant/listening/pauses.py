"""How long the reader was silent after each word, and what the marks make of that."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .aligner import FRAME_RATE
from .frames import between
from .hearing import Hearing
from .schema import PauseRule
from .slashes import Slashes

PAUSE = 0.2  # seconds. A shorter silence may be only the closure of a p, t or k
ABOVE_NOISE = 6  # decibels
QUIET = (-32, -20)  # the range of the level below which a frame is silent


class Juncture(NamedTuple):
    """The place after a word."""

    silence: float  # seconds
    rule: PauseRule


def junctures(hearing: Hearing, slashes: Slashes) -> list[Juncture]:
    """One for each word but the last."""
    allowed, pinned = set(slashes["allowed"]), set(slashes["pinned"])
    rules: list[PauseRule] = []
    for word, following in pairwise(hearing.words):
        if word.phrase != following.phrase:
            is_required = word.sentence != following.sentence or word.marks["start"] in pinned
            rules.append("required" if is_required else "marked")
        else:
            is_free = word.marks["start"] in allowed or word.after.strip(" ")
            rules.append("allowed" if is_free else "forbidden")
    return list(map(Juncture, silences(hearing), rules))


def silences(hearing: Hearing) -> list[float]:
    """The longest between each word's last vowel and the next one's first.

    The aligner may stretch a consonant over a pause, or leave a repeated word in a gap, so the sound is asked too.
    """
    decibels = hearing.frames.decibels
    silent = decibels < np.clip(np.percentile(decibels, 5) + ABOVE_NOISE, *QUIET)
    speaking, lengths = hearing.frames.speaking, []
    for word, following in pairwise(hearing.words):
        gap = between(word.end, following.start)
        silent[gap] |= ~speaking[gap]  # a breath, or the room
        last, first = word.vowel(-1), following.vowel(0)
        span = between(min(last.start + 0.05, last.end), max(first.end - 0.05, first.start))
        sounding = np.flatnonzero(np.r_[True, ~silent[span], True])
        lengths.append(float(np.diff(sounding).max() - 1) / FRAME_RATE)
    return lengths
