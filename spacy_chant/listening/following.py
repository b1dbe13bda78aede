"""Follow a reader through a text, a window at a time, so that time is linear and memory is bounded."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..render.schema import Word
from .aligner import FRAME_RATE, Aligner, Arc, PhonesByWord
from .fit import misfit
from .samples import RATE

WINDOW = 24  # seconds
EDGE = 1.5  # a word that ends so near the window's end may be cut, so it waits for the next
MARGIN = 1.0  # of quiet, kept around the voice
MOST_WORDS = 150  # in a window
LEAD_IN_PAUSE = 0.3  # seconds with no voice
OPENING, MOST_STRAYED = 8, 4  # words
# How unlikely it is to stop short, or to leave out a sentence. They are weighed against the sound's scores.
STOPPING, SKIPPING = 1e-20, 1e-20


def follow(words: Sequence[Word], titles: int, samples: np.ndarray, voiced: np.ndarray) -> PhonesByWord:
    """The phones of the words that were said. The first `titles` words are a heading, which needn't be."""
    aligner, voice = Aligner(words), np.flatnonzero(voiced) / FRAME_RATE
    placed: PhonesByWord = {}
    first, start, finish = 0, 0.0, voice[-1] + MARGIN
    while first < len(words) and start < voice[-1]:
        start = max(start, voice[np.searchsorted(voice, start)] - MARGIN)
        is_last = finish <= start + WINDOW + 2 * EDGE
        end = finish if is_last else start + WINDOW
        ahead = range(first, min(first + MOST_WORDS, len(words)))
        arcs = list(_arcs(words, ahead, titles, STOPPING if is_last else 1))
        found = aligner.place(samples[round(start * RATE) : round(end * RATE)], start, arcs, len(ahead))
        if not placed:
            found = _past_lead_in(aligner, found, samples, voice)
        if is_last or not found:
            return placed | found
        last, start = _resting_place(found, start, end, len(words))
        placed |= {index: phones for index, phones in found.items() if index <= last}
        first = last + 1
    return placed


def _past_lead_in(
    aligner: Aligner, found: PhonesByWord, samples: np.ndarray, voice: np.ndarray
) -> PhonesByWord:
    """A pupil may say her name first. The opening words may land there, so try them again after each pause.

    voice: the second of each voiced frame.
    """
    opening = list(found)[:OPENING]
    starts = [found[index][0].start for index in opening]
    for pause in reversed(np.flatnonzero(np.diff(voice) >= LEAD_IN_PAUSE)):
        count = int(np.searchsorted(starts, voice[pause]))  # the words that begin before it
        if 0 < count <= min(MOST_STRAYED, len(opening) - 1):
            start, end = voice[pause] + LEAD_IN_PAUSE / 2, found[opening[-1]][-1].end
            again = aligner.place_all(samples[round(start * RATE) : round(end * RATE)], start, opening)
            compared = opening[: count + 1]
            if len(again) == len(opening) and _misfit(again, compared) < _misfit(found, compared):
                return found | again
    return found


def _misfit(placed: PhonesByWord, indices: list[int]) -> float:
    return misfit([phone for index in indices for phone in placed[index]])


def _arcs(words: Sequence[Word], ahead: range, titles: int, stopping: float) -> Iterator[Arc]:
    """State n is just before the nth word ahead. The reader may stop after any, and jump a heading or a sentence."""
    sentence = 0
    for state, index in enumerate(ahead):
        yield state, state + 1, 1.0, index
        if state + 1 < len(ahead):
            yield state, len(ahead), stopping, index
        if state and index == titles:
            yield 0, state + 1, 1.0, index
            sentence = state
        elif state and words[index - 1]["sentence_end"]:
            yield sentence, state + 1, SKIPPING, index
            sentence = state


def _resting_place(found: PhonesByWord, start: float, end: float, count: int) -> tuple[int, float]:
    """The last word to keep of a window, and when the next window starts: in a late pause, if there is one."""
    last = max(found)
    ending = found[last][-1].end
    gaps = [
        (index, found[index][-1].end, found[following][0].start)
        for index, following in pairwise(found)
        if found[index][-1].end < end - EDGE
    ]
    if not gaps or ending < end - (EDGE if last == count - 1 else WINDOW / 3):
        return last, ending
    index, opens, closes = max(gaps, key=lambda gap: min(gap[2] - gap[1], 0.3) + (gap[1] - start) / WINDOW)
    return index, (opens + closes) / 2
