"""How spoken words and syllables map onto spaCy's tokens."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from ..crf import running_sum
from ..lazy import lazy
from .analysis import Analysis
from .growing import ranges

SHORT = 4  # syllables


@cache
def _short_tuples(values: tuple[Any, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every short tuple of some values, where those of each length start, and what each place counts for."""
    tuples = [each[::-1] for length in range(SHORT + 1) for each in product(values, repeat=length)]
    first_of_length = np.array(list(map(len, tuples))).searchsorted(np.arange(SHORT + 1))
    return np.fromiter(tuples, object), first_of_length, len(values) ** np.arange(SHORT)


def spoken_tokens(analysis: Analysis) -> "SpokenTokens":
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
    token, place = is_spoken.nonzero()[0], running_sum(is_spoken) - 1
    return SpokenTokens(token, tokens.start.take(token), place.take(syllable_token), place.take(last))


def tokens_starting_at(analysis: Analysis, starts: np.ndarray) -> "SpokenTokens":
    """The spoken tokens as they were before some were merged or split."""
    of_syllable = starts.searchsorted(analysis.syllable_start, "right") - 1
    return SpokenTokens(
        analysis.tokens.at(starts), starts, of_syllable, starts.searchsorted(analysis.end) - 1
    )


class SpokenTokens:
    """The S tokens that hold speech. A syllable belongs to the token that it starts in, so one may have none."""

    def __init__(
        self, token: np.ndarray, start: np.ndarray, of_syllable: np.ndarray, last_of_word: np.ndarray
    ) -> None:
        self.token, self.start, self.size = token, start, len(token)  # [S] in the batch
        self.of_syllable, self.last_of_word = of_syllable, last_of_word  # [syllables], [words]
        self.n_syllables = np.bincount(of_syllable, minlength=self.size)  # [S]
        self.first_syllable = running_sum(self.n_syllables) - self.n_syllables  # [S]

    @lazy
    def place(self) -> np.ndarray:
        """[syllables] Each one's index in its token."""
        return np.arange(len(self.of_syllable)) - self.first_syllable.take(self.of_syllable)

    def tuples(self, digits: np.ndarray, values: tuple[Any, ...]) -> list[tuple[Any, ...]]:
        """Each token's tuple of values. digits: [syllables] indices into `values`.

        Short tuples are shared from a table, since making one for every token would take longer than the model.
        """
        table, first_of_length, worth = _short_tuples(values)
        codes = np.bincount(self.of_syllable, digits * worth.take(self.place, mode="clip"), self.size)
        tuples = table.take(
            codes.astype(np.intp) + first_of_length.take(self.n_syllables, mode="clip"), mode="clip"
        )
        for token in (self.n_syllables > SHORT).nonzero()[0].tolist():
            tuples[token] = tuple(values[digit] for digit in digits[self._syllables(token)].tolist())
        return tuples.tolist()

    def texts(self, analysis: Analysis) -> list[tuple[str, ...]]:
        """Each token's written syllables."""
        texts, whole = np.empty(self.size, object), np.zeros(self.size, np.intp)
        texts.fill(())
        holder = self.of_syllable.take(analysis.syllables.starts)
        texts[holder], whole[holder] = analysis.written, analysis.syllables.lengths
        for token in (whole != self.n_syllables).nonzero()[0].tolist():  # part of a word, or several words
            texts[token] = tuple(analysis.syllable_texts[self._syllables(token)])
        return texts.tolist()

    def _syllables(self, token: int) -> slice:
        return slice(self.first_syllable[token], self.first_syllable[token] + self.n_syllables[token])

    def highest(self, values: np.ndarray, least: Any) -> np.ndarray:
        """[syllables] -> [S] The highest value in each token."""
        highest = np.empty(self.size, values.dtype)
        highest.fill(least)
        np.maximum.at(highest, self.of_syllable, values)
        return highest

    def on_last(self, values: np.ndarray) -> np.ndarray:
        """[words] -> [S] Each word's value on its last token, and zero elsewhere."""
        placed = np.zeros(self.size, values.dtype)
        placed[self.last_of_word] = values  # of words that share a token, the last wins
        return placed

    def summed(self, counts: np.ndarray) -> np.ndarray:
        """[words] -> [S] As `on_last`, but the counts of words that share a token are added."""
        return np.bincount(self.last_of_word, counts, self.size).astype(np.intp)

    def from_last(self, values: np.ndarray) -> np.ndarray:
        """[S] -> [words] The reverse of `on_last`. Of words that share a token, the last gets its value."""
        on_words = values.take(self.last_of_word)
        on_words[:-1][self.last_of_word[1:] == self.last_of_word[:-1]] = 0
        return on_words
