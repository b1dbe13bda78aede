"""Pronunciations for what isn't written as it is said: letters, and the words that a numeral stands for."""

import re

from .compiled import Dictionary
from .morphology import inflected
from .pronunciation import Pronunciation, joined, stress_of, with_stress
from .wordlists import mapping, word_class

ONSET = r"(?:s?[cpt]h?[lr]?|s?[bdfgk][lr]?|[dgkrswz]h|s[lmnqw]|[dkt]w|[gk]n|shr|ts|wr|[hjlmnqrvwxz])?"
CODA = r"(?:[lmnrw]?(?:[cgpst]h|ck|s[kpt]|[cfpx]t|tch|ght|(?P<last>[b-df-hj-np-tvxz])(?P=last)?)?s?)"
PRONOUNCEABLE = re.compile(rf"(?:mc)?{ONSET}[aeiouy](?:[a-z]*[aeiouy])?{CODA}")
SHORT_WORD = re.compile(r"[^aeiou]+[aeiouy]+[^aeioujqvy]|[^aeiou](?:oo|ee|aa|[aeo]y)")
VOWEL_LETTER = re.compile("[aeiouy]")


def is_initialism(word: str) -> bool:
    """Whether letters that are no known word are said one by one."""
    key = word.lower()
    if not VOWEL_LETTER.search(key):
        return True
    capitals = word.removesuffix("s")
    if not capitals.isupper() or len(capitals) > 6:
        return False
    key = capitals.lower()
    return not PRONOUNCEABLE.fullmatch(key) or (len(key) <= 3 and not SHORT_WORD.fullmatch(key))


def letter_name(letter: str) -> Pronunciation:
    phones = mapping("letters")[letter.lower()]
    stress = stress_of(phones)
    syllables = ("dou", "ble", "u") if letter in "wW" else (letter,)
    return Pronunciation(syllables, (0,) * len(stress), stress, phones, False)


def spelled(word: str) -> Pronunciation:
    """Letter by letter, with the main stress on the last. A small s after capitals is a plural."""
    letters = word[:-1] if word.endswith("s") and word[:-1].isupper() and len(word) > 2 else word
    names = joined([letter_name(letter) for letter in letters], range(len(letters)), len(letters) - 1)
    return names if letters == word else inflected(names, "s", len(letters))


def said(words: str, table: Dictionary) -> Pronunciation:
    """Words that stand for one written piece. A word in capitals is spelled."""
    return as_one(words.split(), [said_word(word, table) for word in words.split()])


def as_one(words: list[str], sounds: list[Pronunciation]) -> Pronunciation:
    """Words that share their written letters. The last has the main stress."""
    parts = []
    for word, part in zip(words, sounds[:-1]):
        if word in word_class("weak_in_numbers"):
            part = with_stress(part, "0")
        elif word.endswith("teen"):  # the stress moves back before another word: NINEteen NINEty
            part = with_stress(part, "1".ljust(len(part.stress), "0"))
        parts.append(part)
    phrase = joined([*parts, sounds[-1]], [0] * len(sounds), len(parts))
    return phrase._replace(starts=(0,) * len(phrase.starts))


def said_word(word: str, table: Dictionary) -> Pronunciation:
    if word.isupper():
        return spelled(word)
    if found := table.get(word):
        return found
    # The dictionary lacks some plurals and ordinals of numbers.
    for ending in ("s", "es", "th"):
        if stem := table.get(word.removesuffix(ending)):
            return inflected(stem, ending, len(word) - len(ending))
    return inflected(table[word.removesuffix("ths")], "ths", len(word) - 3)
