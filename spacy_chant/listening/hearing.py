"""A recording set against its text, or the reason why it can't be."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ..audio.script import spoken_lines
from ..errors import ChantError
from ..render.schema import View, Word
from .aligner import HeardPhone, PhonesByWord
from .fit import misfit
from .following import follow
from .frames import Frames, between, frames_of
from .refusal import Refusal

MOST_MISMATCH = 52.0
STRAY_COST = 35  # of a share of 1, in the units of a frame's fit
STRETCH = 25  # words; each such stretch must fit, or a good page would hide a wrong one


class HeardWord(NamedTuple):
    marks: Word
    text: str
    after: str  # what is written between it and the next word
    sentence: int
    phrase: int  # in a chant, its line
    phones: list[HeardPhone]

    @property
    def start(self) -> float:
        return self.phones[0].start

    @property
    def end(self) -> float:
        return self.phones[-1].end

    @property
    def levels(self) -> list[int]:
        return [syllable["level"] or 1 for syllable in self.marks["syllables"]]

    def vowel(self, syllable: int) -> HeardPhone:
        vowels = [phone for phone in self.phones if phone.is_vowel] or self.phones
        return vowels[min(syllable, len(vowels) - 1)]


class Hearing(NamedTuple):
    words: list[HeardWord]
    frames: Frames

    def runs(self, key: Callable[[HeardWord], int]) -> list[slice]:
        """Where in `words` each sentence or each phrase lies."""
        sizes = [len(list(run)) for _, run in groupby(self.words, key)]
        return [slice(*edges) for edges in pairwise(np.cumsum([0, *sizes]).tolist())]


def words_to_say(view: View) -> list[HeardWord]:
    """With no phones yet."""
    numbered, text = list(_numbered(view)), view["text"]
    if not numbered:
        raise ChantError("There is nothing to listen for. Give some English words; titles aren't spoken.")
    limits = [word["start"] for word, *_ in numbered[1:]] + [len(text)]
    return [
        HeardWord(word, text[word["start"] : word["end"]], text[word["end"] : limit], sentence, phrase, [])
        for (word, sentence, phrase), limit in zip(numbered, limits)
    ]


def _numbered(view: View) -> Iterator[tuple[Word, int, int]]:
    sentence = phrase = 0
    for line in spoken_lines(view):
        for word in line["words"]:
            if word["phones"]:
                yield word, sentence, phrase
            sentence += word["sentence_end"]
            phrase += word["boundary"] and view["style"] == "reading"
        phrase += 1


def hear(view: View, samples: np.ndarray) -> Hearing:
    words, frames = words_to_say(view), frames_of(samples)
    lines = (line for stanza in view["stanzas"] if stanza["title"] for line in stanza["lines"])
    opening = words[0].marks["start"]
    title = [word for line in lines for word in line["words"] if word["phones"] and word["end"] <= opening]
    placed = follow(title + [word.marks for word in words], len(title), samples, frames.voiced)
    words = [word._replace(phones=placed.get(index, [])) for index, word in enumerate(words, len(title))]
    said = sum(bool(word.phones) for word in words)
    if not said or mismatch(placed, frames) > MOST_MISMATCH:
        raise Refusal("wrong_text")
    if said < len(words):
        missed = next(index for index, word in enumerate(words) if not word.phones)
        quotation = " ".join(word.text for word in words[missed : missed + 4])
        raise Refusal("stopped" if missed == said else "skipped", {"words": quotation})
    return Hearing(words, frames)


def mismatch(placed: PhonesByWord, frames: Frames) -> float:
    """A wrong text fits the sound badly, squeezes its phones in, and leaves much of the voice outside its words."""
    words, voice = list(placed.values()), frames.speaking
    edges = np.linspace(0, len(words), max(len(words) // STRETCH, 1) + 1).astype(int)
    stretches = ([phone for word in words[first:stop] for phone in word] for first, stop in pairwise(edges))
    worst = max(map(misfit, stretches))
    inside = sum(voice[between(word[0].start, word[-1].end)].sum() for word in words)
    return float(worst + STRAY_COST * (1 - inside / voice.sum()))
