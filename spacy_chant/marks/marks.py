"""Marks: an array for each kind, over the words or the syllables of an analysis."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..text.analysis import Analysis
from ..text.word_stress import has_word_stress
from .kinds import BOUNDARY, LEVEL, RESTS, TONE, Kind

FREE = -1


class Pin(NamedTuple):
    """One mark in one place."""

    kind: Kind
    value: int
    word: int
    syllable: int | None = None  # counted through the batch; by default, the stressed one


@dataclass(eq=False)
class Marks:
    """Predictions, gold and pins alike. Pins are partly filled: what isn't set is FREE."""

    analysis: Analysis
    values: dict[Kind, np.ndarray] = field(default_factory=dict)
    probabilities: dict[Kind, np.ndarray] = field(default_factory=dict)
    notes: dict[str, dict[int, Any]] = field(default_factory=dict)  # by name, then by word

    @classmethod
    def plain(cls, analysis: Analysis, kinds: Iterable[Kind]) -> "Marks":
        """What the text has before any mark is put on it."""
        return cls(analysis, {kind: analysis.once(plain_values, kind).copy() for kind in kinds})

    def __getitem__(self, kind: Kind) -> np.ndarray:
        return self.values[kind] if kind in self.values else np.full(size_of(self.analysis, kind), FREE)

    def __contains__(self, kind: Kind) -> bool:
        return kind in self.values

    def by_word(self, kind: Kind) -> np.ndarray:
        """[words] Each one's highest value."""
        return self[kind] if kind.unit == "word" else self.analysis.syllables.max(self[kind])

    def put(self, pins: Iterable[Pin]) -> "Marks":
        """Set some marks as they are, whatever stands beside them."""
        for kind, value, word, syllable in pins:
            values = self.values[kind] = self[kind]
            if kind.unit == "word":
                values[word] = value
                continue
            if syllable is None or kind in (LEVEL, TONE):  # a word has one of each
                values[self.analysis.syllables.span(word)] = kind.values[0]
            values[self.analysis.main_syllable[word] if syllable is None else syllable] = value
        return self

    def take(self, other: "Marks", words: np.ndarray) -> None:
        """Replace the marks of some words, [words] flags, with those of `other`, as certainties."""
        for kind, values in other.values.items():
            where = words if kind.unit == "word" else self.analysis.syllables.spread(words)
            self.values[kind] = np.where(where, values, self[kind])
            if kind in self.probabilities:
                self.probabilities[kind] = np.where(where, values, self.probabilities[kind])
            for name in self.notes.keys() & kind.notes:
                self.notes[name] = {word: note for word, note in self.notes[name].items() if not words[word]}


def size_of(analysis: Analysis, kind: Kind) -> int:
    return analysis.size if kind.unit == "word" else analysis.syllables.size


def plain_values(analysis: Analysis, kind: Kind) -> np.ndarray:
    """Typed claps are rests, a sentence's end is a boundary, and most words have a stress."""
    if kind is RESTS:
        return analysis.typed_rests
    if kind is BOUNDARY:
        return analysis.sentences.after == 0
    values = np.full(size_of(analysis, kind), kind.values[0])
    if kind is LEVEL:
        values[analysis.main_syllable] += analysis.once(has_word_stress)
    return values
