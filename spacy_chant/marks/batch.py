"""A batch of Docs with its analysis and its pins, which all components share."""

import threading
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..text.analysis import Analysis
from ..text.layout import Told
from ..text.runs import clear_cache
from ..text.tokens import Tokens, token_array, windows
from .comments import END_OF_TEXT, TITLE, offsets_of
from .extensions import comments_of, data_of, stored
from .marks import Marks
from .pin_spans import Spans, located, pin_spans, respellings
from .pins import pinned_marks

LONG_DOC = 60_000  # tokens

_recent = threading.local()


class Batch(NamedTuple):
    docs: Sequence[Doc]
    analysis: Analysis
    spans: Spans
    extent: range | None  # its characters, if it is only a window on one Doc
    was_marked: bool  # whether the Docs may hold values from before this analysis
    written: set[str]  # the extensions set since
    shared: dict[Any, Any]  # what one component has worked out for the next

    def pins(self, style: str) -> Marks:
        if style not in self.shared:
            self.shared[style] = pinned_marks(self.analysis, located(self.analysis, self.spans), style)
        return self.shared[style]

    def stored(self, name: str) -> Iterator[dict[int, Any]]:
        """Each Doc's values of an extension, by offset."""
        return (stored(doc, name, self.extent) for doc in self.docs)


class _Seen:
    """What a thread remembers of its last Docs. It doesn't keep them alive."""

    def __init__(self, key: object, was_marked: bool) -> None:
        self.key, self.was_marked = key, was_marked
        self.written: dict[range | None, set[str]] = defaultdict(set)
        self.whole: Analysis | None = None
        self.shared: dict[Any, Any] = {}

    def batch(
        self, docs: Sequence[Doc], analysis: Analysis, spans: Spans, extent: range | None = None
    ) -> Batch:
        is_marked = self.was_marked or any((other is None) != (extent is None) for other in self.written)
        return Batch(
            docs, analysis, spans, extent, is_marked, self.written[extent], {} if extent else self.shared
        )


def _seen(docs: Sequence[Doc], array: np.ndarray, spans: Spans) -> _Seen:
    key = list(map(weakref.ref, docs)), hash(array.tobytes()), spans, list(map(comments_of, docs))
    seen: _Seen | None = getattr(_recent, "seen", None)
    if seen is None or seen.key != key:
        seen = _recent.seen = _Seen(key, any(map(data_of, docs)))
    return seen


def _analysed(docs: Sequence[Doc], tokens: Tokens, spans: Spans, tag_all: bool) -> Analysis:
    commented = [(tokens.doc_start[doc], lines) for doc, lines in enumerate(map(comments_of, docs)) if lines]
    text_ends, titles = (
        [at for origin, lines in commented for at in _inside(tokens, origin, offsets_of(lines, wanted))]
        for wanted in (END_OF_TEXT, TITLE)
    )
    speech = [tokens.doc_start[doc] + at for doc, start, end, _ in spans for at in range(start, end)]
    return Analysis(docs, tokens, respellings(spans, tokens), Told(text_ends, titles, speech), tag_all)


def _inside(tokens: Tokens, origin: int, offsets: list[int]) -> list[int]:
    """A Doc's offsets as positions in the batch, less those outside a window."""
    return [origin + at for at in offsets if tokens.start[0] <= origin + at < tokens.start[-1]]


def batch_of(docs: Sequence[Doc], tag_all: bool = False) -> Batch:
    """The analysis is reused for as long as the same Docs have the same tokens, pins and comments.

    tag_all: a hint that every word's tag will be wanted. It changes no result.
    """
    array, spans = token_array(docs), pin_spans(docs)
    seen = _seen(docs, array, spans)
    seen.whole = seen.whole or _analysed(docs, Tokens(array), spans, tag_all)
    return seen.batch(docs, seen.whole, spans)


def bounded_batches(docs: Sequence[Doc], tag_all: bool) -> Iterator[Batch]:
    """The Docs as one batch, except that a long Doc comes a window at a time, so that memory stays small."""
    if short := [doc for doc in docs if len(doc) <= LONG_DOC]:
        yield batch_of(short, tag_all)
    for doc in (doc for doc in docs if len(doc) > LONG_DOC):
        array, all_spans = token_array([doc]), pin_spans([doc])
        seen = _seen([doc], array, all_spans)
        for tokens in windows(doc, array):
            extent = range(tokens.start[0], tokens.start[-1])
            spans = tuple(span for span in all_spans if span[1] in extent)
            yield seen.batch([doc], _analysed([doc], tokens, spans, tag_all), spans, extent)


def clear_caches() -> None:
    """Forget every word and this thread's last batch, as benchmarks must."""
    clear_cache()
    _recent.seen = None
