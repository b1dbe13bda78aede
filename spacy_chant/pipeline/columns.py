"""Read and write one extension on all the spoken tokens of a batch, in bulk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, repeat
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..text.analysis import Analysis
from ..text.spoken_tokens import SpokenTokens
from .extensions import values_of

FEW = 64  # tokens, below which no trick for bulk work pays
SHARED_KEYS = 2048  # Docs up to so many characters share their keys, which saves time and memory


def _make_keys(name: str, idx: Iterable[int]) -> Iterator[tuple[Any, ...]]:
    """spaCy's keys in `user_data`. Going through `Token._` would cost more than all the models together."""
    return zip(repeat("._."), repeat(name), idx, repeat(None))


@cache
def _shared_keys(name: str) -> np.ndarray:
    return np.fromiter(_make_keys(name, range(SHARED_KEYS)), object)


def _keys(name: str, idx: np.ndarray) -> Iterator[tuple[Any, ...]]:
    if len(idx) > FEW and idx.max() < SHARED_KEYS:
        return iter(_shared_keys(name).take(idx).tolist())
    return _make_keys(name, idx.tolist())


def store(docs: Sequence[Doc], analysis: Analysis, **columns: Iterable[Any]) -> None:
    """Set extensions, each from one plain value for every spoken token."""
    spoken = analysis.once(SpokenTokens)
    streams = [zip(_keys(name, spoken.idx), values) for name, values in columns.items()]
    for doc, count in zip(docs, spoken.per_doc):
        update = values_of(doc).update
        for entries in streams:
            update(islice(entries, count))


def store_at(
    docs: Sequence[Doc], analysis: Analysis, name: str, words: np.ndarray, values: Iterable[Any]
) -> None:
    """Set an extension on the first token of some words."""
    keys = _keys(name, analysis.tokens.idx.take(analysis.first_token.take(words)))
    for doc, key, value in zip(analysis.doc.take(words).tolist(), keys, values):
        values_of(docs[doc])[key] = value


def fetch(docs: Sequence[Doc], analysis: Analysis, name: str) -> list[Any]:
    """An extension's value on every spoken token."""
    spoken = analysis.once(SpokenTokens)
    keys = _keys(name, spoken.idx)
    values: list[Any] = []
    for doc, count in zip(docs, spoken.per_doc):
        values.extend(map(values_of(doc).get, islice(keys, count)))
    return values


def has(docs: Sequence[Doc], analysis: Analysis, name: str) -> np.ndarray:
    """[words] Whether an extension is set in each word's Doc, to go by the Doc's first word."""
    places = zip(*analysis.once(_first_words))
    found = [values_of(docs[doc]).get(("._.", name, idx, None)) is not None for doc, idx in places]
    return analysis.passages.spread(np.array(found, bool))


def _first_words(analysis: Analysis) -> tuple[list[int], list[int]]:
    first_words = analysis.passages.starts
    return analysis.doc.take(first_words).tolist(), analysis.tokens.idx.take(
        analysis.first_token.take(first_words)
    ).tolist()
