"""Read the marks of a batch from its tokens, even if they were merged, split or set by hand since."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..errors import ChantError
from ..text.spoken_tokens import SpokenTokens, spoken_tokens, tokens_starting_at
from .batch import Batch, batch_of
from .extensions import data_of
from .kinds import LEVEL, PHRASE_STRESS, RESTS, TONE, Kind, kinds_of
from .marks import Marks, plain_values
from .to_doc import token_keys, token_offsets

UNMARKED = "Run it through spacy_chant.load(). If it came from a DocBin, save that with DocBin(store_user_data=True)."


def marks_of(doc: Doc, style: str) -> Marks:
    return read_marks(batch_of([doc]), kinds_of(style))


def read_marks(batch: Batch, kinds: Iterable[Kind]) -> Marks:
    """Where a Doc has no marks of a kind, it gets the lowest values that its text allows."""
    marks = Marks(batch.analysis)
    for kind in kinds:
        marks.values[kind] = read_values(batch, kind)
        if kind.probability:
            spoken, (column,) = _columns(batch, kind.probability)
            shares = _numbers(column, 0)
            marks.probabilities[kind] = (
                shares[spoken.of_syllable] if kind.by_syllable else spoken.from_last(shares)
            )
        marks.notes |= {name: read_notes(batch, name) for name in kind.notes}
    return marks


def read_values(batch: Batch, kind: Kind) -> np.ndarray:
    analysis, lowest = batch.analysis, kind.values[0]
    if kind is TONE:
        return _tones(batch)
    if not kind.by_syllable:
        spoken, (column,) = _columns(batch, kind.extension)
        plain = analysis.once(plain_values, kind)
        if kind is RESTS:
            return plain + spoken.from_last(np.maximum(_numbers(column, 0) - spoken.summed(plain), 0)).astype(
                int
            )
        return np.maximum(plain, spoken.from_last(_numbers(column, lowest)).astype(plain.dtype))

    spoken, (column, rows) = _columns(batch, kind.extension, kind.by_syllable)
    counts = spoken.n_syllables.tolist()
    if None in rows or list(map(len, rows)) != counts:
        if any(
            row and len(row) > count and after is None for row, count, after in zip(rows, counts, rows[1:])
        ):
            raise ChantError(
                "A token of several words was split after it was marked. Run the pipeline again."
            )
        rows = [row if row and len(row) == count else (lowest,) * count for row, count in zip(rows, counts)]
    values = np.fromiter(chain.from_iterable(rows), type(lowest), analysis.syllables.size)
    # Where a token's own value was set by hand to differ from its syllables', it goes on the stressed one.
    wanted = np.maximum(_numbers(column, lowest), lowest).astype(values.dtype)
    differs = (spoken.highest(values, lowest) != wanted).take(spoken.of_syllable)
    return np.where(
        differs, np.where(analysis.syllable_stress == 1, wanted[spoken.of_syllable], lowest), values
    )


def _tones(batch: Batch) -> np.ndarray:
    """A token's tone is on its nucleus. With no nucleus, it has none."""
    analysis, found = batch.analysis, _by_position(batch, TONE.extension)
    by_token = np.zeros(analysis.tokens.docs.size, np.intp)
    if unknown := set(found.values()).difference(TONE.names):
        raise ChantError(f"A token's tone is 'fall', 'rise', 'fall-rise' or None, not {unknown.pop()!r}.")
    if not found:
        return np.zeros(analysis.syllables.size, np.intp)
    by_token[analysis.tokens.at(np.fromiter(found, np.intp))] = list(map(TONE.names.index, found.values()))
    tones = by_token.take(analysis.tokens.at(analysis.syllable_start))
    of_word = analysis.syllables.spread(
        by_token.take(analysis.first_token)
    )  # for a token that was split since
    tones = np.where(tones, tones, of_word)
    return tones * (read_values(batch, LEVEL) >= PHRASE_STRESS)


def strongest_syllables(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """[words] Each one's level, and the syllable that has it."""
    levels, syllables = read_values(batch, LEVEL), batch.analysis.syllables
    return syllables.max(levels), syllables.argmax(levels)


def read_notes(batch: Batch, name: str) -> dict[int, Any]:
    """By word: the last that starts in the note's token."""
    if not (batch.was_marked or name in batch.written):
        return {}
    found, analysis = _by_position(batch, name), batch.analysis
    tokens = analysis.tokens.at(np.fromiter(found, np.intp))
    return dict(zip((analysis.first_token.searchsorted(tokens, "right") - 1).tolist(), found.values()))


def has_marks(batch: Batch, kind: Kind) -> np.ndarray:
    """[words] Whether each one's Doc has marks of a kind."""
    analysis = batch.analysis
    if kind.extension in batch.written and not kind.names:
        return np.ones(analysis.size, bool)
    return np.array(list(map(bool, batch.stored(kind.extension)))).take(analysis.doc)


def _by_position(batch: Batch, name: str) -> dict[int, Any]:
    pairs = zip(batch.stored(name), batch.analysis.tokens.doc_start.tolist())
    return {origin + at: value for values, origin in pairs for at, value in values.items()}


def _columns(batch: Batch, *names: str) -> tuple[SpokenTokens, list[list[Any]]]:
    """The tokens that some extensions were set on, and each one's values on them."""
    analysis = batch.analysis
    spoken = analysis.once(spoken_tokens)
    if batch.written.issuperset(names):
        offsets, per_doc = analysis.once(token_offsets)
        columns: list[list[Any]] = [[] for _ in names]
        for name, column in zip(names, columns):
            keys = token_keys(name, offsets)
            for doc, count in zip(batch.docs, per_doc):
                column += map(data_of(doc).get, islice(keys, count))
        return spoken, columns
    found = [_by_position(batch, name) for name in names]
    word_starts = spoken.start[spoken.of_syllable[analysis.syllables.starts]]
    starts = np.union1d(word_starts, np.fromiter(chain(*found), np.intp))
    return tokens_starting_at(analysis, starts), [list(map(each.get, starts.tolist())) for each in found]


def _numbers(values: list[Any], missing: int) -> np.ndarray:
    numbers = np.array(values, float)
    numbers[np.isnan(numbers)] = missing
    return numbers
