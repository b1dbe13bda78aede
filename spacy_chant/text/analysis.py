"""One analysis of a batch of Docs, shared by all components: spoken words and syllables, as arrays."""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from spacy.tokens import Doc

from ..crf import Sequences, running_sum
from ..errors import ChantError, PinError
from ..lazy import lazy
from .annotations import host_lemmas, host_sentence_ends, word_tags
from .in_context import hush_capitals, other_pronunciations
from .items import SOUND
from .layout import Layout
from .lines import chant_lines
from .pins import Pin, read_pins
from .runs import clear_cache, shared_runs
from .sentences import following, preceding, sentence_ends
from .signs import CLOSING_QUOTE, END, NEWLINE, QUOTE, STANZA
from .table import ranges
from .tokens import Tokens, token_array

MAX_TOKENS = 2_000_000
FEW_WORDS = 200  # so few that tagging some of them costs as much as tagging all

T = TypeVar("T")
_recent = threading.local()


def analyse(docs: Sequence[Doc], tag_all: bool = False) -> "Analysis":
    """Analyse some Docs. The next component to ask about the same tokens and pins gets the same analysis.

    tag_all: a hint that every word's tag will be wanted. It changes no result.
    """
    if (longest := max(map(len, docs))) > MAX_TOKENS:
        raise ChantError(f"A Doc has {longest:,} tokens, and the limit is {MAX_TOKENS:,}. Split the text.")
    array, pins = token_array(docs), read_pins(docs)
    recent: Analysis | None = getattr(_recent, "analysis", None)
    if recent is None or recent.pins != pins or recent.tokens.array.tobytes() != array.tobytes():
        recent = _recent.analysis = Analysis(docs, Tokens(array), pins, tag_all)
    return recent


def clear_caches() -> None:
    """Forget every word and this thread's last analysis, as benchmarks must."""
    clear_cache()
    _recent.analysis = None


class Analysis:
    """Arrays have a value for each spoken word, unless their name says otherwise. It keeps no Doc."""

    def __init__(self, docs: Sequence[Doc], tokens: Tokens, pins: tuple[Pin, ...], tag_all: bool) -> None:
        self.tokens, self.pins = tokens, pins
        self._derived: dict[tuple[Any, ...], Any] = {}
        self.runs = runs = shared_runs()
        self.items = runs.items
        with runs.lock:
            self.stream, self.token_is_wordy = runs.stream(tokens, partial(tokens.strings, docs, tokens.orth))
        self.layout = Layout(self.stream.row, self.items)
        self.item = self.layout.spoken.nonzero()[0]
        self.size = len(self.item)
        self.row, self.start, self.end = (values.take(self.item) for values in self.stream)
        self.first_token = tokens.at(self.start)
        self.doc = tokens.docs.owner.take(self.first_token)

        self.item_stanza = running_sum(self.layout.signs & (STANZA | END) > 0)
        self.stanzas = Sequences.from_ids(self.item_stanza.take(self.item))
        with runs.lock:
            hush_capitals(self.row, self.stanzas, self.items)
        self.words = self.items.table.take(self.row)
        self.gap = self._gaps()
        """The signs between each word and the next."""
        self.words["lemma"] = host_lemmas(self, docs)
        with runs.lock:
            chosen = other_pronunciations(self, tag_all or self.size < FEW_WORDS)
        if chosen:
            changed, rows = np.array(list(chosen.items())).T
            self.row[changed] = rows
            for name, values in self.items.table.take(rows, SOUND).items():
                self.words[name][changed] = values

        self.syllables = Sequences(self.words["n_syllables"])
        """The syllables of each word."""
        syllable_rows = ranges(self.words["first_syllable"], self.syllables.lengths)
        sounds = self.items.syllables.take(syllable_rows)
        self.syllable_stress = sounds["stress"]
        self.syllable_start = self.syllables.spread(self.start) + sounds["offset"]

    def _gaps(self) -> np.ndarray:
        signs, stream = self.layout.signs, self.stream
        closing = (signs & QUOTE > 0) & (stream.start == preceding(stream.end))
        # A gap stops at the end of its stanza, so that a text can't see the next one in the batch.
        cuts = (self.layout.spoken | (signs & (STANZA | END) > 0)).nonzero()[0]
        gap = np.bitwise_or.reduceat(signs | closing * CLOSING_QUOTE, cuts)[self.layout.spoken.take(cuts)]
        gap[self.stanzas.lasts] |= STANZA
        return gap

    def once(self, derive: Callable[..., T], *arguments: Hashable) -> T:
        """`derive(self, *arguments)`, worked out once however many components ask."""
        key = (derive, *arguments)
        if key not in self._derived:
            self._derived[key] = derive(self, *arguments)
        return self._derived[key]

    def pinned_word(self, pin: Pin) -> int:
        position = self.tokens.doc_start[pin.doc] + pin.start
        word = int(self.end.searchsorted(position, "right"))
        if word == self.size or self.first_token[word] > self.tokens.at(position):
            raise PinError(f"The pin at character {pin.start} is on something unspoken. Pin a word.")
        return word

    def text_of(self, word: int) -> str:
        return self.items.texts[self.row[word]]

    def stanza_span(self, stanza: int) -> tuple[int, int]:
        """The characters of a stanza, from its first item to its last, without line breaks around them."""
        number = self.item_stanza[self.item[self.stanzas.starts[stanza]]]
        first, end = self.item_stanza.searchsorted([number, number + 1])
        shown = first + (self.layout.signs[first:end] & (NEWLINE | END) == 0).nonzero()[0]
        return int(self.stream.start[shown[0]]), int(self.stream.end[shown[-1]])

    def over_syllables(self, groups: Sequences) -> Sequences:
        """The same groups of words, as sequences of syllables."""
        return Sequences(groups.sum(self.syllables.lengths))

    @lazy
    def sentences(self) -> Sequences:
        ends = sentence_ends(self.words, self.gap, self.stanzas)
        return Sequences.from_lasts(host_sentence_ends(ends, self.tokens, self.first_token, self.doc))

    @lazy
    def tag(self) -> np.ndarray:
        """Indices into TAGS."""
        return word_tags(self, slice(None), self.sentences)

    @lazy
    def inseparable(self) -> np.ndarray:
        """Whether the next word of the sentence touches this one or shares its token, leaving no room for a pause."""
        shares_token = following(self.tokens.start.take(self.first_token)) < self.end
        return (shares_token | (following(self.start) == self.end)) & (self.sentences.after > 0)

    @lazy
    def written(self) -> np.ndarray:
        """Each word's tuple of written syllables."""
        return self.items.written.column("syllables").take(self.row)

    @lazy
    def syllable_texts(self) -> list[str]:
        return list(chain.from_iterable(self.written.tolist()))

    @lazy
    def lines(self) -> Sequences:
        return chant_lines(self.words, self.gap, self.stanzas)

    @lazy
    def line_syllables(self) -> Sequences:
        return self.over_syllables(self.lines)

    @lazy
    def stanza_syllables(self) -> Sequences:
        return self.over_syllables(self.stanzas)

    @lazy
    def passages(self) -> Sequences:
        """The words of each Doc that has any."""
        return Sequences.from_ids(self.doc)

    @lazy
    def in_title(self) -> np.ndarray:
        return self.layout.title.take(self.item)

    @lazy
    def typed_rests(self) -> tuple[np.ndarray, np.ndarray]:
        """The claps typed after each word, and those before each stanza's first word."""
        after_word, leading = np.zeros(self.size, np.intp), np.zeros(self.stanzas.count, np.intp)
        cues = self.layout.rests.nonzero()[0]
        if len(cues) and self.size:
            counts, stanza, word = (
                self.layout.rests[cues],
                self.item_stanza[cues],
                self.item.searchsorted(cues),
            )
            word_stanza = np.append(
                self.item_stanza[self.item], -1
            )  # -1 for before the first or past the last
            follows = word_stanza[word - 1] == stanza
            leads = ~follows & (word_stanza[word] == stanza)
            np.add.at(after_word, word[follows] - 1, counts[follows])
            np.add.at(leading, self.stanzas.owner[word[leads]], counts[leads])
        return after_word, leading
