"""The extensions that store marks: plain values in `user_data`, under each token's character offset.

Merging tokens leaves the values of all the pieces there, so a getter gathers those inside its token.
"""

import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, repeat
from operator import attrgetter, itemgetter
from typing import Any

from spacy.tokens import Doc, Span, Token

from .kinds import ALTERNATIVES, DOUBT, GUESSED, KINDS, NUCLEUS_REASON, TONE_REASON, Kind

SYLLABLE_TEXTS, COMMENTS, SOFT_LABELS = "syllable_texts", "chant_comments", "reading_soft_labels"
IPA, LINKED = "ipa", "linked"

data_of: Callable[[Doc], dict[Any, Any]] = attrgetter("user_data")
Comments = Iterable[tuple[int, str]]  # each line, after its offset in the plain text


def keys(name: str, offsets: Iterable[int]) -> Iterator[tuple[Any, ...]]:
    """spaCy's keys. Going through `Token._` for each would cost more than all the models together."""
    return zip(repeat("._."), repeat(name), offsets, repeat(None))


def stored(doc: Doc, name: str, extent: range | None = None) -> dict[int, Any]:
    """An extension's values by offset, whichever tokens they were set on. extent: only those of some characters."""
    data = data_of(doc)
    if extent is not None:
        return {
            at: value for at, value in zip(extent, map(data.get, keys(name, extent))) if value is not None
        }
    return {
        key[2]: value
        for key, value in data.items()
        if type(key) is tuple and len(key) == 4 and key[1] == name and value is not None
    }


def comments_of(doc: Doc) -> Comments:
    return data_of(doc).get(("._.", COMMENTS, None, None)) or ()


def soft_labels_of(doc: Doc) -> dict[str, Any] | None:
    """Gold that isn't certain: the text's "weight", and in place of marks its "probabilities", [words, 5]."""
    return data_of(doc).get(("._.", SOFT_LABELS, None, None))


class Snapshot:
    """A Doc's stored values as they were, to tell quickly whether part of it has changed."""

    def __init__(self, doc: Doc) -> None:
        self._doc, self._outline, self._data = weakref.ref(doc), self._outline_of(doc), data_of(doc).copy()

    @staticmethod
    def _outline_of(doc: Doc) -> tuple[int, ...]:
        return len(doc), len(data_of(doc)), *map(len, doc.spans.values())

    def is_true_of(self, span: Span) -> bool:
        if self._doc() is not span.doc or self._outline != self._outline_of(span.doc):
            return False
        offsets, data = [token.idx for token in span], data_of(span.doc)
        wanted = (key for kind in KINDS.values() for name in kind.extensions for key in keys(name, offsets))
        return all(data.get(key) == self._data.get(key) for key in wanted)


def _joined(rows: list[Any]) -> tuple[Any, ...]:
    return tuple(chain.from_iterable(rows))  # some of spaCy's formats give a tuple back as a list


def _spaced(words: list[str]) -> str:
    return " ".join(filter(None, words))


def _get(name: str, merge: Callable[[list[Any]], Any], token: Token) -> Any:
    offsets = range(token.idx, token.idx + (1 if token.is_alpha else len(token)))
    found = [value for value in map(data_of(token.doc).get, keys(name, offsets)) if value is not None]
    return merge(found) if found else None


def _set(name: str, token: Token, value: Any) -> None:
    data = data_of(token.doc)
    own, *inner = keys(name, range(token.idx, token.idx + len(token)))
    data[own] = value
    for key in inner:
        data.pop(key, None)


def _set_syllables(kind: Kind, token: Token, values: Any) -> None:
    _set(str(kind.by_syllable), token, values)
    if values:
        _set(kind.extension, token, max(values))


def _register(name: str, merge: Callable[[list[Any]], Any], setter: Any = None) -> None:
    Token.set_extension(
        name, getter=partial(_get, name, merge), setter=setter or partial(_set, name), force=True
    )


def register() -> None:
    for kind in KINDS.values():
        _register(kind.extension, kind.merge)
        if kind.by_syllable:
            _register(kind.by_syllable, _joined, partial(_set_syllables, kind))
        if kind.probability:
            _register(kind.probability, kind.merge)
    _register(SYLLABLE_TEXTS, _joined)
    _register(GUESSED, any)
    _register(DOUBT, max)
    for name in (NUCLEUS_REASON, TONE_REASON):
        _register(name, itemgetter(-1))
    _register(IPA, _spaced)
    _register(LINKED, itemgetter(-1))
    _register(ALTERNATIVES, _joined)
    for name in (COMMENTS, SOFT_LABELS):
        Doc.set_extension(name, default=None, force=True)
