"""The spoken words of a batch of Docs, and the stanzas and sentences that they make."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from spacy.tokens import Doc

from ..crf import Sequences, running_sum
from ..lazy import lazy
from .broken_words import rejoined
from .cells import without_tabs
from .chant_lines import chant_lines
from .cues import find_cues
from .items import Items
from .layout import Layout, Told
from .list_markers import find_list_markers
from .neighbours import read_in_context
from .runs import shared_runs
from .sentences import following, host_sentence_ends, layout_ends, listed_ends, preceding, punctuated_ends
from .signs import CLOSING_QUOTE, END, NEWLINE, QUOTE, STANZA
from .speakers import find_speakers
from .spelling import CAPITALISED, DIGIT, UPPER
from .stanzas import find_stanzas
from .tokens import Tokens

SHOUTED_WORDS = 4

T = TypeVar("T")


class SpokenWords:
    """Arrays have a value for each spoken word, unless their name says otherwise. It keeps no Doc."""

    def __init__(self, docs: Sequence[Doc], tokens: Tokens, told: Told) -> None:
        self.tokens = tokens
        self._derived: dict[tuple[Any, ...], Any] = {}
        self.runs = runs = shared_runs()
        self.items = runs.items
        with runs.lock:
            stream, self.token_is_wordy = runs.stream(tokens, partial(tokens.strings, docs, tokens.orth))
            stream, tabs = without_tabs(stream, self.items)
            self.stream = read_in_context(rejoined(stream, self.items), self.items)
        self.layout = Layout(self.stream, self.items, told, tabs)
        for find in (find_list_markers, find_speakers, find_cues, find_stanzas, Layout.part_cells):
            find(self.layout)
        self.item = self.layout.spoken.nonzero()[0]
        self.size = len(self.item)
        self.row, self.start, self.end = (values.take(self.item) for values in self.stream)
        self.first_token = tokens.at(self.start)
        self.doc = tokens.docs.owner.take(self.first_token)

        ends_stanza = self.layout.signs & (STANZA | END) > 0  # [items]
        self.item_stanza = running_sum(ends_stanza)
        self.stanzas = Sequences.from_ids(self.item_stanza.take(self.item))
        with runs.lock:
            _hush_capitals(self.row, self.stanzas, self.items)
        self.words = self.items.table.take(self.row)
        self.gap = self._gaps(ends_stanza)
        """The signs between each word and the next."""

    def _gaps(self, ends_stanza: np.ndarray) -> np.ndarray:
        signs, stream = self.layout.signs, self.stream
        closing = (signs & QUOTE > 0) & (stream.start == preceding(stream.end))
        # A gap stops at the end of its stanza, so that a text can't see the next one in the batch.
        cuts = (self.layout.spoken | ends_stanza).nonzero()[0]
        gap = np.bitwise_or.reduceat(signs | closing * CLOSING_QUOTE, cuts)[self.layout.spoken.take(cuts)]
        gap[self.stanzas.lasts] |= STANZA
        return gap

    def once(self, derive: Callable[..., T], *arguments: Hashable) -> T:
        """`derive(self, *arguments)`, worked out once however many components ask."""
        key = (derive, *arguments)
        if key not in self._derived:
            self._derived[key] = derive(self, *arguments)
        return self._derived[key]

    def text_of(self, word: int) -> str:
        return self.items.texts[self.row[word]]

    def words_in(self, start: int, end: int) -> range:
        """The words that overlap some characters."""
        return range(self.end.searchsorted(start, "right"), self.start.searchsorted(end))

    def stanza_span(self, stanza: int) -> tuple[int, int]:
        """The characters of a stanza, from its first item to its last, without line breaks around them."""
        number = self.item_stanza[self.item[self.stanzas.starts[stanza]]]
        first, end = self.item_stanza.searchsorted([number, number + 1])
        shown = first + (self.layout.signs[first:end] & (NEWLINE | END) == 0).nonzero()[0]
        return int(self.stream.start[shown[0]]), int(self.stream.end[shown[-1]])

    @lazy
    def sentences(self) -> Sequences:
        ends = punctuated_ends(self.words, self.gap, self.stanzas)
        ends = host_sentence_ends(ends, self.tokens, self.first_token)
        return Sequences.from_lasts(ends | layout_ends(self.words, self.gap, self.stanzas))

    @lazy
    def lines(self) -> Sequences:
        return chant_lines(self.words, self.gap, self.stanzas, self.in_title)

    @lazy
    def passages(self) -> Sequences:
        """The words of each Doc that has any."""
        return Sequences.from_ids(self.doc)

    @lazy
    def shares_token(self) -> np.ndarray:
        """Whether the next word starts in the token that this one ends in."""
        next_token_start = self.tokens.start.take(self.first_token[1:])
        return np.concatenate([next_token_start < self.end[:-1], [False]])[: self.size]

    @lazy
    def inseparable(self) -> np.ndarray:
        """Whether the next word of the sentence touches this one or shares its token, leaving no room for a pause."""
        return (self.shares_token | (following(self.start) == self.end)) & (self.sentences.after > 0)

    @lazy
    def set_apart(self) -> np.ndarray:
        """Whether the layout puts a pause after each word, inside its sentence."""
        return listed_ends(self.words, self.gap, self.stanzas)

    @lazy
    def in_title(self) -> np.ndarray:
        return self.layout.title.take(self.item)

    @property
    def typed_rests(self) -> np.ndarray:
        """The claps typed after each word."""
        return self._claps[0]

    @property
    def leading_rests(self) -> np.ndarray:
        """[stanzas] The claps typed before each one's first word."""
        return self._claps[1]

    @lazy
    def _claps(self) -> tuple[np.ndarray, np.ndarray]:
        after_word, leading = np.zeros(self.size, np.intp), np.zeros(self.stanzas.count, np.intp)
        cues = self.layout.rests.nonzero()[0]
        if len(cues) and self.size:
            counts, stanza = self.layout.rests[cues], self.item_stanza[cues]
            next_word = self.item.searchsorted(cues)
            word_stanza = np.append(self.item_stanza[self.item], -1)  # -1: before the first or past the last
            follows = word_stanza[next_word - 1] == stanza
            leads = ~follows & (word_stanza[next_word] == stanza)
            np.add.at(after_word, next_word[follows] - 1, counts[follows])
            np.add.at(leading, self.stanzas.owner[next_word[leads]], counts[leads])
        return after_word, leading


def _hush_capitals(rows: np.ndarray, stanzas: Sequences, items: Items) -> None:
    """A few words in capitals may be initials, but a whole stretch is only shouted. Changes `rows` in place."""
    shape = items.table.column("shape").take(rows)
    if not np.bitwise_or.reduce(shape) & UPPER:
        return
    is_letter = items.table.column("length").take(rows) == 1
    is_loud = (shape & (UPPER | DIGIT) > 0) | (is_letter & (shape & CAPITALISED > 0))
    stretches = Sequences.from_ids(2 * stanzas.owner + is_loud)
    enough = np.clip(stanzas.spread(stanzas.lengths), 2, SHOUTED_WORDS)
    is_shouted = stretches.spread(stretches.sum(shape & UPPER > 0)) >= enough - 1
    loud = (is_loud & is_shouted & (shape & DIGIT == 0)).nonzero()[0]
    loud = loud[items.table.column("is_settled").take(rows.take(loud)) == 0]
    rows[loud] = items.hushed(rows[loud].tolist())
