"""The compiled dictionary: a hash table in one string, so that loading it builds no object for each word.

A record is a newline, the key, a tab, then one character each for the syllable starts, the stress pattern and
every phone. Records are grouped by the hash of their key.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import numpy as np

from ..crf import store
from .pronunciation import Pronunciation

KIND, FILE_NAME = "lexicon", "lexicon.bin"
BUCKET_MASK = 2**15 - 1
FIRST_CODE = 11  # above the tab and the newline

T = TypeVar("T")
Cutter = Callable[[str], tuple[str, ...]]


class Entry(NamedTuple):
    starts: tuple[int, ...]
    stress: str
    phones: str


Heteronyms = Mapping[str, list[tuple[list[str], Entry]]]
"""For each word, its other readings and the tags that they go with."""


class Dictionary:
    """Pronunciations by folded word."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.heteronyms: Heteronyms = data["heteronyms"]
        # Words that only seem to be part of longer ones, written "com-" and "-ion".
        self.false_parts = frozenset(data["false_parts"])
        self._text: str = data["text"]
        self._bounds = data["bounds"].astype(np.uint32).data
        self._cuts = {code: (tuple(starts), cutter(starts)) for code, starts in data["starts"].items()}
        self._stresses: dict[str, str] = data["stresses"]
        self._phones = [""] * 128
        for code, phone in data["phones"].items():
            self._phones[ord(code)] = phone + " "

    def __contains__(self, key: str) -> bool:
        bucket = crc32(key.encode()) & BUCKET_MASK
        return self._text.find(f"\n{key}\t", self._bounds[bucket], self._bounds[bucket + 1]) >= 0

    def get(self, word: str) -> Pronunciation | None:
        """Look up an ASCII word in any case. Its syllables keep that case."""
        key, text, bounds = word.lower(), self._text, self._bounds
        bucket = crc32(key.encode()) & BUCKET_MASK
        at = text.find(f"\n{key}\t", bounds[bucket], bounds[bucket + 1])
        if at < 0:
            return None
        at += len(key) + 2
        starts, cut = self._cuts[text[at]]
        phones = text[at + 2 : text.find("\n", at)].translate(self._phones)[:-1]
        syllables = cut(word) if cut else (word,)
        # This skips the NamedTuple's constructor, which would take a fifth of the time.
        return tuple.__new__(Pronunciation, (syllables, starts, self._stresses[text[at + 1]], phones, False))

    def __getitem__(self, word: str) -> Pronunciation:
        found = self.get(word)
        if found is None:
            raise KeyError(word)
        return found


def cutter(starts: list[int]) -> Cutter | None:
    """A function that cuts a word into these syllables, if there are several."""
    return itemgetter(*map(slice, starts, [*starts[1:], None])) if len(starts) > 1 else None


def codes(values: Iterable[T]) -> dict[T, str]:
    """A character for each value. The commonest get those that take one byte."""
    return {value: chr(code) for code, (value, _) in enumerate(Counter(values).most_common(), FIRST_CODE)}


def pack(
    entries: Mapping[str, Entry], heteronyms: Heteronyms, false_parts: Iterable[str] = ()
) -> dict[str, Any]:
    """The data of a `Dictionary`."""
    starts = codes(entry.starts for entry in entries.values())
    stresses = codes(entry.stress for entry in entries.values())
    phones = codes(phone for entry in entries.values() for phone in entry.phones.split())
    buckets = [""] * (BUCKET_MASK + 1)
    for key, entry in entries.items():
        sounds = "".join(phones[phone] for phone in entry.phones.split())
        record = f"\n{key}\t{starts[entry.starts]}{stresses[entry.stress]}{sounds}"
        buckets[crc32(key.encode()) & BUCKET_MASK] += record
    return {
        "heteronyms": {
            key: [[tags, list(entry)] for tags, entry in value] for key, value in heteronyms.items()
        },
        "false_parts": sorted(false_parts),
        "text": "".join(buckets) + "\n",
        "bounds": np.cumsum([0, *map(len, buckets)]).astype(np.uint32),
        "starts": {code: list(value) for value, code in starts.items()},
        "stresses": {code: value for value, code in stresses.items()},
        "phones": {code: value for value, code in phones.items()},
    }


@cache
def shipped_dictionary() -> Dictionary:
    return store.read(KIND, store.SHIPPED / FILE_NAME, Dictionary)
