"""What WordNet and the treebank say of a word out of context."""

from functools import cache
from typing import Any

import numpy as np

from ..crf import store

FIELDS = ("lemma", "tags", "usual", "sense", "frequency", "is_name")
"""Ids of the lemma and of the set of possible tags; the commonest tag, from 1; WordNet's class for the
commonest sense, from 1; the log of the word's count; whether it is usually capitalised. 0 is unknown."""


def pair_id(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """An id for two lemma ids in a row."""
    return first.astype(np.uint32) * np.uint32(1_000_003) + second.astype(np.uint32)


class Profiles:
    def __init__(self, data: dict[str, Any]) -> None:
        self.words, self.fields = data["words"], data["fields"]  # [W] sorted ids, [len(FIELDS), W]
        self.pairs, self.pair_kinds = data["pairs"], data["pair_kinds"]  # [P] sorted ids, [P]

    def of(self, words: np.ndarray) -> np.ndarray:
        """[len(FIELDS), n] The fields of each word id."""
        return _look_up(self.words, self.fields, words.astype(np.uint32))

    def kind_of_pair(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """[n] Bits for two lemmas in a row: 1 a listed noun, 2 also spelt solid, 4 a name, 8 a phrasal verb."""
        return _look_up(self.pairs, self.pair_kinds, pair_id(first, second))


def _look_up(keys: np.ndarray, values: np.ndarray, asked: np.ndarray) -> np.ndarray:
    at = keys.searchsorted(asked)
    return values.take(at, axis=-1, mode="clip") * (keys.take(at, mode="clip") == asked)


@cache
def profiles() -> Profiles:
    return store.read("profiles", store.SHIPPED / "profiles.bin", Profiles)
