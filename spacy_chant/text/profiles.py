"""What WordNet and the treebank say of a word out of context."""

from functools import cache
from typing import Any

import numpy as np

from ..crf import store
from ..crf.index import Index

FIELDS = ("lemma", "tags", "family", "usual", "sense", "frequency", "is_name", "is_sure")
"""Ids of the lemma, of the set of possible tags and of a broad WordNet hypernym; the commonest tag, from 1;
WordNet's class for the commonest sense, from 1; the log of the word's count; whether it is usually a name;
whether it nearly always has its commonest tag. 0 is unknown."""
PHRASAL_VERB = 8  # the highest bit of a pair's kind


def pair_id(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """An id for two lemma ids in a row."""
    return first.astype(np.uint32) * np.uint32(1_000_003) + second.astype(np.uint32)


class Profiles:
    """Each table has a first column of zeros, for what it doesn't list."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._words, self._ids, self._small = Index(data["words"]), data["ids"], data["small"]
        self._pairs, self._pair_kinds = Index(data["pairs"]), data["pair_kinds"]

    def of(self, words: np.ndarray) -> np.ndarray:
        """[len(FIELDS), ...] The fields of each word id."""
        rows = self._words.rows(words.astype(np.uint32))
        return np.concatenate(
            [self._ids.take(rows, axis=1, mode="wrap"), self._small.take(rows, axis=1, mode="wrap")]
        )

    def kind_of_pair(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """[n] Bits for two lemmas in a row: 1 a listed noun, 2 also spelt solid, 4 a name, 8 a phrasal verb."""
        return self._pair_kinds.take(self._pairs.rows(pair_id(first, second)), mode="wrap")


@cache
def profiles() -> Profiles:
    return store.read("profiles", store.SHIPPED / "profiles.bin", Profiles)
