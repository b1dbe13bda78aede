"""PocketSphinx, placing some of a text's phones in a few seconds of sound."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from pocketsphinx import AlignmentEntry, Decoder

from ..render.schema import Word

FRAME_RATE = 100
BEAM = 1e-120  # a narrower one loses the right path in a long pause, and is hardly quicker
PADDING = 4_000  # samples of silence for a second try, in which a word that was cut off can end

Arc = tuple[int, int, float, int]  # from a state, to a state, with a probability, by a word's index


class HeardPhone(NamedTuple):
    name: str
    start: float  # seconds
    end: float
    fit: float  # the log score of its average frame: 0 at best

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def is_vowel(self) -> bool:
        return self.name[0] in "AEIOU"


Placed = dict[int, list[HeardPhone]]  # by the word's index, in order


class Aligner:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        beams = dict.fromkeys(("beam", "pbeam", "wbeam"), BEAM)
        # With `bestpath`, three clips in ten fail. `ds` searches the Gaussians afresh only every other frame.
        self._decoder = Decoder(lm=None, dict=None, bestpath=False, ds=2, loglevel="FATAL", **beams)

    def place(self, samples: np.ndarray, start: float, arcs: Sequence[Arc], last_state: int) -> Placed:
        """The best path from state 0 to the last, or nothing. The samples begin at `start` seconds."""
        decoder = self._decoder
        self._learn({index for *_, index in arcs})
        named = [(*arc[:3], str(arc[3])) for arc in arcs]
        decoder.add_fsg("text", decoder.create_fsg("text", 0, last_state, named))
        for padding in (0, PADDING):
            sound = _pcm(np.pad(samples, (0, padding)))
            with suppress(RuntimeError):
                decoder.activate_search("text")
                self._decode(sound)  # finds the words
                decoder.set_alignment()
                self._decode(sound)  # and then their phones
                return {
                    int(number[0]): [_phone(entry, start) for entry in word]
                    for word in decoder.get_alignment()
                    if (number := re.match(r"\d+", word.name))
                }
        return {}

    def _learn(self, indices: Iterable[int]) -> None:
        """Each word is known by its index, in its full form and as it is said here."""
        for index in indices:
            if self._decoder.lookup_word(str(index)) is None:
                word = self._words[index]
                forms = (word["phones"], word.get("said") or word["phones"])
                plain = dict.fromkeys(re.sub(r"\d", "", str(form)).replace("AX", "AH") for form in forms)
                for name, phones in zip((f"{index}", f"{index}(2)"), plain):
                    self._decoder.add_word(name, phones, update=False)

    def _decode(self, sound: bytes) -> None:
        self._decoder.start_utt()
        self._decoder.process_raw(sound, full_utt=True)
        self._decoder.end_utt()


def _phone(entry: AlignmentEntry, origin: float) -> HeardPhone:
    start, frames = origin + entry.start / FRAME_RATE, max(entry.duration, 1)
    return HeardPhone(entry.name, start, start + frames / FRAME_RATE, entry.score / frames)


def _pcm(samples: np.ndarray) -> bytes:
    """With a faint hiss, since the model has never heard digital silence."""
    hiss = np.random.default_rng(0).normal(0, 4, len(samples))
    return (samples * (24_000 / max(np.abs(samples).max(), 1e-6)) + hiss).astype(np.int16).tobytes()
