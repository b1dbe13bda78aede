"""Hold dictionary words out, and score the guesses for them."""

import hashlib
from collections.abc import Mapping, Sequence

from spacy_chant.lexicon.compiled import Dictionary, Entry
from spacy_chant.lexicon.guesser import Guesser
from spacy_chant.lexicon.pronunciation import NO_DIGITS, Pronunciation
from spacy_chant.lexicon.reader import read_words


def split_of(word: str) -> str:
    """A twentieth of the words are "test", a twentieth "dev", and the rest "train"."""
    bucket = int.from_bytes(hashlib.sha256(word.encode()).digest()[:4], "big") % 20
    return {0: "test", 1: "dev"}.get(bucket, "train")


def score_split(
    entries: Mapping[str, Entry], split: str, table: Dictionary, guesser: Guesser
) -> dict[str, object]:
    """Score the split's words of plain letters. Neither `table` nor `guesser` may have seen them."""
    words = [word for word in entries if word.isalpha() and split_of(word) == split]
    gold = [entries[word] for word in words]
    return {
        "words": len(words),
        "whole_path": accuracies(read_words(words, table, guesser), gold),
        "crf_alone": accuracies(guesser.guess(words), gold),
    }


def accuracies(guesses: Sequence[Pronunciation | None], gold: Sequence[Entry]) -> dict[str, float]:
    right = {"syllables": 0, "syllables_and_stress": 0, "phones": 0}
    for guess, entry in zip(guesses, gold):
        if guess and len(guess.stress) == len(entry.stress):
            right["syllables"] += 1
            right["syllables_and_stress"] += guess.stress.index("1") == entry.stress.index("1")
            right["phones"] += guess.phones.translate(NO_DIGITS) == entry.phones.translate(NO_DIGITS)
    return {name: round(count / len(gold), 4) for name, count in right.items()}
