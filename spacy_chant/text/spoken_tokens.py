"""How spoken words and syllables map onto spaCy's tokens."""

from functools import cached_property
from typing import Any

import numpy as np

from .analysis import Analysis
from .table import ranges


class SpokenTokens:
    """The S tokens that hold speech. A syllable belongs to the token that it starts in, so one may have none."""

    def __init__(self, analysis: Analysis) -> None:
        tokens, first = analysis.tokens, analysis.first_token
        # Nearly every word is one token, so only the others need a search.
        split = (analysis.end > (tokens.start + tokens.length).take(first)).nonzero()[0]
        last, syllable_token = first.copy(), analysis.syllables.spread(first)
        is_spoken = np.zeros(tokens.docs.size, bool)
        if len(split):
            last[split] = tokens.at(analysis.end[split] - 1)
            is_spoken[ranges(first[split], last[split] - first[split] + 1)] = True
            is_spoken &= analysis.token_is_wordy
            inside = ranges(analysis.syllables.starts[split], analysis.syllables.lengths[split])
            syllable_token[inside] = tokens.at(analysis.syllable_start[inside])
        is_spoken[syllable_token] = True
        place = is_spoken.cumsum() - 1

        self.token = is_spoken.nonzero()[0]  # [S] index in the batch
        self.size = len(self.token)
        self.idx = tokens.idx.take(self.token)  # [S] character offset in the Doc
        self.per_doc: list[int] = tokens.docs.sum(is_spoken).tolist()
        self.of_syllable = place.take(syllable_token)  # [syllables]
        self.last_of_word = place.take(last)  # [words]
        self.n_syllables = np.bincount(self.of_syllable, minlength=self.size)  # [S]

    @cached_property
    def _slices(self) -> list[slice]:
        ends = self.n_syllables.cumsum().tolist()
        return list(map(slice, [0, *ends], ends))

    def tuples(self, values: np.ndarray) -> list[tuple[Any, ...]]:
        """[syllables] -> each token's values."""
        return list(map(tuple(values.tolist()).__getitem__, self._slices))

    def highest(self, values: np.ndarray, least: Any) -> np.ndarray:
        """[syllables] -> [S] The highest value in each token."""
        highest = np.full(self.size, least, values.dtype)
        np.maximum.at(highest, self.of_syllable, values)
        return highest

    def on_last(self, values: np.ndarray) -> np.ndarray:
        """[words] -> [S] Each word's value on its last token, and zero elsewhere."""
        placed = np.zeros(self.size, values.dtype)
        np.maximum.at(placed, self.last_of_word, values)
        return placed

    def from_last(self, values: np.ndarray) -> np.ndarray:
        """[S] -> [words] The reverse of `on_last`. Of words that share a token, the last gets its value."""
        last = self.last_of_word
        return values.take(last) * np.append(last[1:] != last[:-1], True)[: len(last)].astype(values.dtype)
