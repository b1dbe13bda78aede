"""Pins and typed claps as arrays, ready to mask a lattice."""

import numpy as np

from ..errors import PinError
from .analysis import Analysis
from .levels import PHRASE_STRESS, UNSTRESSED, stressed_syllable
from .pins import Pin

FREE = -1


class Masks:
    """Each array holds the pinned value, or FREE."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.beat = np.full(analysis.syllables.size, FREE)  # [syllables]
        self.rests, self.boundary, self.level, self.stressed = np.full((4, analysis.size), FREE)  # [words]
        for pin in analysis.pins:
            if pin.kind != "say":
                self._add(pin)

        typed = analysis.typed_rests[0]
        self.rests = np.where(typed > 0, np.maximum(typed, self.rests), self.rests)
        self.stressed = np.where(self.stressed == FREE, stressed_syllable(analysis), self.stressed)
        """[words] The syllable that takes a word's stress."""
        blanks = analysis.syllables.starts[analysis.words["kind"] == ord("_")]
        self.beat[blanks[self.beat[blanks] == FREE]] = 1
        if analysis.in_title.any():
            self._silence_titles()

    def _silence_titles(self) -> None:
        """A title takes no beats, unless one is pinned in it."""
        analysis = self._analysis
        has_beat = analysis.stanza_syllables.sum(self.beat > 0) > 0
        silent = analysis.in_title & ~analysis.stanzas.spread(has_beat)
        self.beat[analysis.syllables.spread(silent)] = 0
        self.rests[silent & (self.rests == FREE)] = 0

    def _add(self, pin: Pin) -> None:
        analysis = self._analysis
        word = analysis.pinned_word(pin)
        first, end = analysis.syllables.starts[word], analysis.syllables.ends[word]
        syllables = slice(first, end)
        if pin.syllable is not None:
            token_start = analysis.tokens.doc_start[pin.doc] + pin.start
            first = analysis.syllable_start.searchsorted(token_start) + pin.syllable
            if first >= analysis.syllables.size or analysis.syllable_start[first] >= token_start + pin.length:
                raise PinError(
                    f"The pin on {analysis.text_of(word)!r} is on a syllable that it doesn't have."
                )
            word, syllables = analysis.syllables.owner[first], slice(first, first + 1)
        elif pin.value and pin.kind == "beat":
            first += analysis.words["main"][word]
            syllables = slice(first, first + 1)

        where = syllables if pin.kind == "beat" else slice(word, word + 1)
        self._set(getattr(self, pin.kind)[where], pin.value, word)
        if pin.kind == "level" and pin.value == UNSTRESSED:
            self._set(self.beat[syllables], 0, word)
        if pin.kind == "level" and pin.value >= PHRASE_STRESS and pin.syllable is not None:
            self._set(self.stressed[word : word + 1], first, word)

    def _set(self, values: np.ndarray, value: int, word: int) -> None:
        if ((values != FREE) & (values != value)).any():
            raise PinError(f"The pins on {self._analysis.text_of(word)!r} contradict each other. Remove one.")
        values[:] = value
