"""Single sentences and short dialogues, made from the pool: users type these, and the pool has only passages."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .labelling import Excerpt
from .pool import SENTENCE_END

QUOTATION = re.compile(r"[“\"]([A-Z][^“”\"]*?)([,.?!])[”\"]")
SENTENCE_WORDS, TURN_WORDS, TURNS = 18, 25, 4


def sentences_of(text: str) -> list[str]:
    cuts = [0, *(found.end() for found in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts) if re.search(r"\w", text[start:end])]


def _dialogues(text: str, chooser: random.Random) -> Iterator[str]:
    """A passage's quotations as turns, half the time with speaker labels."""
    turns = [words + stop.replace(",", ".") for words, stop in QUOTATION.findall(text)]
    turns = [turn for turn in turns if len(turn.split()) <= TURN_WORDS]
    for first in range(0, len(turns), TURNS):
        labels = chooser.choice([["A: ", "B: "], ["", ""]])
        yield "\n".join(labels[number % 2] + turn for number, turn in enumerate(turns[first : first + TURNS]))


def short_texts(pool: Sequence[Excerpt], sentences: int) -> list[Excerpt]:
    """Every dialogue, and so many short sentences from the modern texts, questions first."""
    chooser = random.Random(0)
    dialogues = [text for passage in pool for text in _dialogues(passage.text, chooser)]
    singles = [
        sentence
        for passage in pool
        if passage.kind not in ("audiobooks", "helsinki")
        for sentence in sentences_of(passage.text)
        if len(sentence.split()) <= SENTENCE_WORDS and not re.search('[“”"]', sentence)
    ]
    singles.sort(key=lambda sentence: (not sentence.endswith("?"), chooser.random()))
    return [Excerpt("", "short", text) for text in dict.fromkeys(dialogues + singles[:sentences])]
