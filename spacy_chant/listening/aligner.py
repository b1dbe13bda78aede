"""PocketSphinx, placing some of a text's phones in a few seconds of sound."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pocketsphinx import AlignmentEntry, Decoder

from ..render.schema import Word

FRAME_RATE, HOP = 100, 160
BEAM = 1e-120  # a narrower one loses the right path in a long pause, and is hardly quicker
PADDING = 4_000  # samples of silence for a second try, in which a word that was cut off can end
# A frame is scored against the best of the text's other phones, so a long text would seem to fit worse.
SHORTEST_PIECE, LONGEST_PIECE = 4, 12  # words
MARGIN = 40  # frames around a piece
_INDEX = re.compile(r"\d+")

WordFrames = list[tuple[int, int, int]]  # a word's index, and the frames where it starts and ends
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


PhonesByWord = dict[int, list[HeardPhone]]  # by the word's index, in order


class Aligner:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        beams = dict.fromkeys(("beam", "pbeam", "wbeam"), BEAM)
        # With `bestpath`, three clips in ten fail. `ds` searches the Gaussians afresh only every other frame.
        self._decoder = Decoder(lm=None, dict=None, bestpath=False, ds=2, loglevel="FATAL", **beams)

    def place(self, samples: np.ndarray, start: float, arcs: Sequence[Arc], last_state: int) -> PhonesByWord:
        """The best path from state 0 to the last, or nothing. The samples begin at `start` seconds."""
        spans, sound = self._find_words(samples, arcs, last_state)
        if len(spans) <= LONGEST_PIECE:
            return self._find_phones(sound, start) if spans else {}
        placed: PhonesByWord = {}
        for indices, opens, closes in _pieces(spans):
            piece = samples[opens * HOP : closes * HOP]
            placed |= self.place_all(piece, start + opens / FRAME_RATE, indices)
        return placed

    def place_all(self, samples: np.ndarray, start: float, indices: Sequence[int]) -> PhonesByWord:
        """Some words, one after another, with none left out."""
        chain = [(state, state + 1, 1.0, index) for state, index in enumerate(indices)]
        return self.place(samples, start, chain, len(chain))

    def _find_words(
        self, samples: np.ndarray, arcs: Sequence[Arc], last_state: int
    ) -> tuple[WordFrames, bytes]:
        """With the sound that they were found in."""
        decoder = self._decoder
        self._learn({index for *_, index in arcs})
        named = [(*arc[:3], str(arc[3])) for arc in arcs]
        decoder.add_fsg("text", decoder.create_fsg("text", 0, last_state, named))
        decoder.activate_search("text")
        for padding in (0, PADDING):
            self._decode(sound := _pcm(np.pad(samples, (0, padding))))
            if spans := [
                (int(number[0]), word.start_frame, word.end_frame + 1)
                for word in decoder.seg() or ()
                if (number := _INDEX.match(word.word))
            ]:
                return spans, sound
        return [], b""

    def _find_phones(self, sound: bytes, start: float) -> PhonesByWord:
        try:
            self._decoder.set_alignment()
            self._decode(sound)
        except RuntimeError:
            return {}
        return {
            int(number[0]): [_phone(entry, start) for entry in word]
            for word in self._decoder.get_alignment()
            if (number := _INDEX.match(word.name))
        }

    def _learn(self, indices: Iterable[int]) -> None:
        """Each word is known by its index, in its full form and as it is said here."""
        for index in indices:
            if self._decoder.lookup_word(str(index)) is None:
                word = self._words[index]
                forms = (word["phones"], word.get("said") or word["phones"])
                plain = dict.fromkeys(re.sub(r"\d", "", form) for form in forms)
                for name, phones in zip((f"{index}", f"{index}(2)"), plain):
                    self._decoder.add_word(name, phones, update=False)

    def _decode(self, sound: bytes) -> None:
        self._decoder.start_utt()
        self._decoder.process_raw(sound, full_utt=True)
        self._decoder.end_utt()


def _pieces(spans: WordFrames) -> Iterator[tuple[list[int], int, int]]:
    """Runs of words, cut at the widest gaps, each with its first and last frame."""
    indices, starts, ends = np.array(spans).T
    gaps = starts[1:] - ends[:-1]
    cuts = [0]
    while len(spans) - cuts[-1] > LONGEST_PIECE:
        first, last = cuts[-1] + SHORTEST_PIECE, min(cuts[-1] + LONGEST_PIECE, len(spans) - SHORTEST_PIECE)
        cuts.append(last - int(gaps[first - 1 : last][::-1].argmax()))
    margins = np.r_[min(starts[0], MARGIN), np.minimum(gaps // 2, MARGIN), MARGIN]
    for first, stop in pairwise([*cuts, len(spans)]):
        yield (
            indices[first:stop].tolist(),
            int(starts[first] - margins[first]),
            int(ends[stop - 1] + margins[stop]),
        )


def _phone(entry: AlignmentEntry, origin: float) -> HeardPhone:
    start, frames = origin + entry.start / FRAME_RATE, max(entry.duration, 1)
    return HeardPhone(entry.name, start, start + frames / FRAME_RATE, entry.score / frames)


def _pcm(samples: np.ndarray) -> bytes:
    """With a faint hiss, since the model has never heard digital silence."""
    hiss = np.random.default_rng(0).normal(0, 4, len(samples))
    return (samples * (24_000 / max(np.abs(samples).max(), 1e-6)) + hiss).astype(np.int16).tobytes()
