"""Set marks on the tokens of a batch, in bulk."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from ..text.analysis import Analysis
from ..text.spoken_tokens import spoken_tokens
from .batch import Batch
from .extensions import SYLLABLE_TEXTS, data_of, keys
from .kinds import GUESSED, RESTS, Kind
from .marks import Marks

DECIMALS = 3
SHARED_KEYS = 2048  # Docs up to so many characters share their keys, which saves time and memory
_PROBABILITIES = (np.arange(10**DECIMALS + 1) / 10**DECIMALS).astype(object)  # shared, likewise


def write_marks(batch: Batch, marks: Marks) -> None:
    """Replace every value of the marks' kinds."""
    analysis = batch.analysis
    notes = {name: marks.notes.get(name, {}) for kind in marks.values for name in kind.notes}
    columns = dict(column for kind in marks.values if not kind.names for column in _columns(marks, kind))
    if SYLLABLE_TEXTS not in batch.written and any(kind.by_syllable for kind in marks.values):
        columns[SYLLABLE_TEXTS] = analysis.once(spoken_tokens).texts(analysis)
        guessed = analysis.words["guessed"].nonzero()[0].tolist()
        notes[GUESSED] = dict.fromkeys(analysis.spellings, False) | dict.fromkeys(guessed, True)

    write_columns(batch, columns)
    for name, by_word in notes.items():
        _write_some(batch, name, analysis.first_token.take(np.fromiter(by_word, np.intp)), by_word.values())
    for kind in (kind for kind in marks.values if kind.names):
        spoken, at = analysis.once(spoken_tokens), marks[kind].nonzero()[0]
        names = map(kind.names.__getitem__, marks[kind].take(at).tolist())
        _write_some(batch, kind.extension, spoken.token.take(spoken.of_syllable.take(at)), names)


def write_columns(batch: Batch, columns: dict[str, list[Any]]) -> None:
    """Set some extensions, each with a value for every spoken token."""
    if batch.was_marked:
        _forget(batch, list(columns))
    offsets, per_doc = batch.analysis.once(token_offsets)
    streams = [zip(token_keys(name, offsets), values) for name, values in columns.items()]
    for doc, count in zip(batch.docs, per_doc):
        update = data_of(doc).update
        for entries in streams:
            update(islice(entries, count))
    batch.written.update(columns)


def _write_some(batch: Batch, name: str, at: np.ndarray, values: Iterable[Any]) -> None:
    """Set an extension that only some tokens hold."""
    if batch.was_marked or name in batch.written:
        _forget(batch, [name])
    if len(at):
        tokens = batch.analysis.tokens
        places = keys(name, tokens.idx.take(at).tolist())
        for owner, key, value in zip(tokens.docs.owner.take(at).tolist(), places, values):
            data_of(batch.docs[owner])[key] = value
        batch.written.add(name)


def _columns(marks: Marks, kind: Kind) -> Iterator[tuple[str, list[Any]]]:
    """The extensions of one kind, each with a plain value for every spoken token."""
    spoken, values, lowest = marks.analysis.once(spoken_tokens), marks[kind], kind.values[0]
    if kind.by_syllable:
        yield kind.extension, spoken.highest(values, lowest).tolist()
        yield kind.by_syllable, spoken.tuples(values - lowest if lowest else values, tuple(kind.values))
    else:
        yield kind.extension, (spoken.summed if kind is RESTS else spoken.on_last)(values).tolist()
    if kind.probability:
        shares = marks.probabilities.get(kind, values)
        shares = spoken.highest(shares, 0) if kind.by_syllable else spoken.on_last(shares)
        steps = (shares * 10**DECIMALS + 0.5).astype(np.intp)
        yield kind.probability, _PROBABILITIES.take(steps, mode="clip").tolist()


def _forget(batch: Batch, names: list[str]) -> None:
    """Old values may lie on tokens that are gone, or on words that now get none."""
    for name in names:
        for doc, values in zip(batch.docs, batch.stored(name)):
            for key in keys(name, values):
                del data_of(doc)[key]


def token_offsets(analysis: Analysis) -> tuple[np.ndarray | list[int], list[int]]:
    """Each spoken token's offset in its Doc, as an array if the keys can be shared; and each Doc's count."""
    tokens, spoken = analysis.tokens, analysis.once(spoken_tokens).token
    offsets = tokens.idx.take(spoken)
    per_doc = np.bincount(tokens.docs.owner.take(spoken), minlength=tokens.docs.count).tolist()
    return offsets if offsets.max(initial=0) < SHARED_KEYS else offsets.tolist(), per_doc


def token_keys(name: str, offsets: np.ndarray | list[int]) -> Iterator[tuple[Any, ...]]:
    return (
        keys(name, offsets) if isinstance(offsets, list) else iter(_shared_keys(name).take(offsets).tolist())
    )


@cache
def _shared_keys(name: str) -> np.ndarray:
    return np.fromiter(keys(name, range(SHARED_KEYS)), object)
