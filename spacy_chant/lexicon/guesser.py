"""Guess how unknown words are said.

A CRF labels each letter that could be a syllable's nucleus as silent, or with its stress. Each letter's
phones then come from the longest context of letters and stresses that was seen in training.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..crf import CRF, Graph, Lattice, Sequences, Templates, Weights, chain, store
from ..crf.weights import GRID
from .breaks import syllable_starts
from .letters import Letters
from .pronunciation import Pronunciation, written

KIND, FILE_NAME = "guesser", "guesser.bin"
# A label says which side of the main stress it is on, so that the chain can demand exactly one.
LABELS = ("-<", "0<", "2<", "1", "->", "0>", "2>")
MAIN = LABELS.index("1")
STATES = "-012"
STATE_OF_LABEL = np.array([STATES.index(label[0]) for label in LABELS])
STATE_BYTES = np.frombuffer(STATES.encode(), np.uint8)


@dataclass(frozen=True, eq=False)
class Guesser:
    crf: CRF
    contexts: Templates
    """Ever wider windows around a letter."""
    corrections: Weights
    """What each context adds to the index in `chunks` that the narrower ones gave."""
    chunks: Sequence[str]
    """The phones that one letter can spell, with # for the stress. The first two are silence and schwa."""

    @cached_property
    def graph(self) -> Graph:
        is_before = np.arange(len(LABELS)) < MAIN
        may_open = np.arange(len(LABELS)) <= MAIN
        allowed = is_before[:, None] == may_open  # [from, to]
        graph = chain(np.where(allowed, self.crf.transitions, -np.inf), np.where(may_open, 0, -np.inf))
        graph.final[:MAIN] = -np.inf
        return graph

    @cached_property
    def sounds(self) -> np.ndarray:
        """[chunks, states] Each chunk's phones; silence or schwa where it contradicts the state."""
        return np.array(
            [
                [
                    (chunk if ("#" in chunk) == (state != "-") else self.chunks[state != "-"]).replace(
                        "#", state
                    )
                    for state in STATES
                ]
                for chunk in self.chunks
            ],
            dtype=object,
        )

    def states(self, letters: Letters) -> np.ndarray:
        """[n] For each letter, an index into STATES."""
        sites = Sequences(letters.words.sum(letters.is_site))
        emissions = self.crf.emissions(letters.site_columns(), sites)
        labels = Lattice(emissions, sites, self.graph).best().labels[:, 0]
        states = np.zeros(letters.words.size, np.intp)
        states[letters.is_site] = STATE_OF_LABEL[labels]
        return states

    def guess(self, words: Sequence[str]) -> list[Pronunciation]:
        """words: ASCII letters and apostrophes, in any case."""
        keys = [word.lower() for word in words]
        letters = Letters(keys)
        states = self.states(letters)
        ids = self.contexts.ids(letters.sound_columns(states), letters.words)
        chunks = (self.corrections.score(ids)[:, 0] / GRID).astype(np.intp).clip(0, len(self.chunks) - 1)
        sounds = self.sounds[chunks, states].tolist()
        marks = STATE_BYTES[states].tobytes().decode()
        guesses = []
        for word, key, start in zip(words, keys, letters.words.starts.tolist()):
            end = start + len(key)
            own = sounds[start:end]
            stress, phones = marks[start:end].replace("-", ""), " ".join(filter(None, own))
            guesses.append(written(word, syllable_starts(key, own), stress, phones, True))
        return guesses

    def to_dict(self) -> dict[str, Any]:
        return {
            "crf": self.crf.to_dict(),
            "contexts": self.contexts.texts,
            "corrections": self.corrections.to_dict(),
            "chunks": list(self.chunks),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Guesser":
        corrections = Weights.from_dict(data["corrections"])
        return cls(CRF.from_dict(data["crf"]), Templates(data["contexts"]), corrections, data["chunks"])


@cache
def shipped_guesser() -> Guesser:
    return store.read(KIND, store.SHIPPED / FILE_NAME, Guesser.from_dict)
