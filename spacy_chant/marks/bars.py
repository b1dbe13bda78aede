"""Counting a chant's beats, and keeping its alternative rhythms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..text.analysis import Analysis
from .kinds import ALTERNATIVES, BEAT, RESTS
from .marks import Marks
from .to_doc import DECIMALS

BAR = 4
EVEN = 8  # a chant's beats and rests make a multiple of this
_ZERO = ord("0")


class Alternative(NamedTuple):
    """One rhythm for one stanza."""

    score: float
    beats: np.ndarray  # [its syllables]
    rests: np.ndarray  # [its words]


def _counts(marks: Marks) -> np.ndarray:
    """[syllables] The beat on each syllable, and the rests after it."""
    counts = marks[BEAT].astype(np.intp)
    counts[marks.analysis.syllables.lasts] += marks[RESTS]
    return counts


def stanza_counts(marks: Marks) -> np.ndarray:
    """[stanzas] Beats and rests together."""
    return marks.analysis.stanza_syllables.sum(_counts(marks)) + marks.analysis.leading_rests


def beat_numbers(marks: Marks) -> np.ndarray:
    """[syllables] How many beats and rests of its stanza come before each syllable."""
    stanzas = marks.analysis.stanza_syllables
    return stanzas.count_before(_counts(marks)) + stanzas.spread(marks.analysis.leading_rests)


def alternatives_note(
    analysis: Analysis, shares: np.ndarray, beats: np.ndarray, rests: np.ndarray
) -> dict[int, tuple[tuple[float, str], ...]]:
    """shares: [stanzas, N], 0 for none. beats: [syllables, N]. rests: [words, N].

    A rhythm is kept as a character for each syllable: "0", plus 1 for a beat, plus 2 for each rest after it.
    """
    values, stanzas = beats + _ZERO, analysis.stanza_syllables
    values[analysis.syllables.lasts] += 2 * rests
    codes = [column.tobytes().decode("utf-32-le", "replace") for column in values.T.astype("<u4")]
    places = zip(analysis.stanzas.starts.tolist(), stanzas.starts.tolist(), stanzas.ends.tolist())
    return {
        word: tuple(
            [(round(share, DECIMALS), code[start:end]) for share, code in zip(row, codes) if share > 1e-30]
        )
        for (word, start, end), row in zip(places, shares.tolist())
    }


def alternatives(marks: Marks) -> Iterator[tuple[int, list[Alternative]]]:
    """Each stanza that has any, with its rhythms, best first."""
    analysis = marks.analysis
    for word, note in sorted(marks.notes[ALTERNATIVES].items()):
        stanza, found = int(analysis.stanzas.owner[word]), []
        lasts = (
            analysis.syllables.lasts[analysis.stanzas.span(stanza)] - analysis.stanza_syllables.starts[stanza]
        )
        for score, code in note:
            if len(code) == lasts[-1] + 1:  # else the words were changed since
                values = np.frombuffer(code.encode("utf-32-le"), "<u4").astype(np.intp) - _ZERO
                found.append(Alternative(score, values % 2 > 0, values[lasts] // 2))
        if found:
            yield stanza, found


def choose(marks: Marks, stanza: int, rhythm: Alternative) -> None:
    marks[BEAT][marks.analysis.stanza_syllables.span(stanza)] = rhythm.beats
    marks[RESTS][marks.analysis.stanzas.span(stanza)] = rhythm.rests
