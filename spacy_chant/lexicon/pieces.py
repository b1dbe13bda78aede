"""Divide a written word into runs of letters, numerals and symbols, and put their pronunciations together."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .compiled import Dictionary
from .morphology import inflected
from .numerals import read_numeral
from .pronunciation import Pronunciation, joined, with_stress, written
from .spoken import letter_name, said, spelled
from .wordlists import mapping, word_class

ADDRESS = re.compile(
    r"://|^www\.|^mailto:|@.|.@|^[:;=/_].|[a-z\d]{2}\.(?:com|org|net|edu|gov|io|info|jp|uk|de|html?)(?![a-z])"
)
LETTERS = re.compile(r"'?[a-z]+(?:'[a-z]+)*'?")
# A capital inside an unknown word starts a piece: iPad, PlayStation, but not McTavish.
HUMP = re.compile(r"(?<=[a-z]{3})(?<!Mac)(?=[A-Z])|(?<=^[a-z])(?=[A-Z][a-z])")
CONTRACTION = re.compile(r"(?:n't|'(?:s|d|ll|ve|re|m))$")
RANGE = re.compile(r"[$£€¥]?(\d[\d.,:]*)(?:[ap]\.?m\.?|s|st|nd|rd|th)?[-~][$£€¥]?(\d[\d.,:]*)[a-z%°.]*")
SILENT = "-/.,:'_~!?*"


class Piece(NamedTuple):
    start: int
    text: str
    sound: Pronunciation | None = None
    """None for letters that are still to be read as a word."""
    endings: tuple[str, ...] = ()
    """Contractions that follow `text`."""


def split(word: str, table: Dictionary) -> list[Piece]:
    """The pieces of a word in its plain form, or none if it isn't English speech."""
    key = word.lower()
    if len(key) != len(word) or ADDRESS.search(key):
        return []
    pieces: list[Piece] = []
    is_range = RANGE.fullmatch(key) is not None
    at = 0
    while at < len(key):
        end = at + 1
        if letters := LETTERS.match(key, at):
            end = letters.end()
            pieces += letter_pieces(word, at, end, pieces, table)
        elif numeral := read_numeral(key, at):
            words, end = numeral
            if is_range and pieces and key[at - 1] in "-~":
                words = "to " + words
            pieces.append(Piece(at, word[at:end], said(words, table)))
        elif key[at] in mapping("symbols"):
            pieces.append(Piece(at, word[at], said(mapping("symbols")[key[at]], table)))
        elif key[at] not in SILENT:
            return []
        at = end
    # A row of symbols is a rule or a decoration.
    return pieces if len(pieces) == 1 or any(character.isalnum() for character in key) else []


def letter_pieces(word: str, start: int, end: int, before: Sequence[Piece], table: Dictionary) -> list[Piece]:
    text = word[start:end]
    key = text.lower()
    if before and CONTRACTION.fullmatch(key):  # Jr.'s, R2's
        return [Piece(start, "", endings=(text,))]
    if word[start - 1 : start].isdigit() and key in ("am", "pm"):
        return [Piece(start, text, spelled(text))]
    endings: list[str] = []
    while text.lower() not in table and (ending := CONTRACTION.search(text.lower(), 1)):
        stem = text[: ending.start()].lower()
        if ending[0] == "'d" and stem not in table and stem + "ed" in table:  # lov'd
            break
        endings.insert(0, text[ending.start() :])
        text = text[: ending.start()]
    if not text.strip("'"):
        return [Piece(start, word[start:end])]
    pieces = []
    for hump in [text] if text.lower() in table else HUMP.split(text):
        pieces.append(Piece(start, hump))
        start += len(hump)
    return [*pieces[:-1], pieces[-1]._replace(endings=tuple(endings))]


def assemble(
    word: str, pieces: Sequence[Piece], sounds: Sequence[Pronunciation | None], table: Dictionary
) -> Pronunciation:
    """sounds: each piece's, without its endings; None for a piece that is only an ending."""
    is_code = len(pieces) > 1 and all(len(piece.text) <= 1 or piece.sound for piece in pieces)
    parts: list[Pronunciation] = []
    offsets: list[int] = []
    keys: list[str] = []
    for piece, sound, end in zip(pieces, sounds, [*(piece.start for piece in pieces[1:]), len(word)]):
        if sound:
            key = piece.text.lower()
            sound = letter_name(piece.text) if key == "a" and is_code else sound
            parts.append(with_vowel(sound) if len(pieces) > 1 else sound)
            offsets.append(piece.start)
            keys.append(key)
        at = piece.start + len(piece.text)
        for ending in piece.endings:
            parts[-1] = inflected(parts[-1], ending, at - offsets[-1])
            at += len(ending)
        # Punctuation stays with the written syllable before it.
        if at < end and "".join(parts[-1].syllables) == word[offsets[-1] : at]:
            *others, last = parts[-1].syllables
            parts[-1] = parts[-1]._replace(syllables=(*others, last + word[at:end]))
    whole = stressed(keys, parts, offsets, table, is_code)
    if "".join(whole.syllables) == word[offsets[0] :]:
        return written(word, (0, *whole.starts[1:]), whole.stress, whole.phones, whole.guessed)
    return whole._replace(starts=tuple(start if start > offsets[0] else 0 for start in whole.starts))


def with_vowel(sound: Pronunciation) -> Pronunciation:
    """In a longer word, such as mm-hmm, a noise needs a vowel to carry its stress."""
    if "1" in sound.phones:
        return sound
    phones = sound.phones.split()
    phones.insert(len(phones) - (phones[-1] in ("M", "R")), "AH1")
    return sound._replace(phones=" ".join(phones))


def stressed(
    keys: Sequence[str], parts: list[Pronunciation], offsets: Sequence[int], table: Dictionary, is_code: bool
) -> Pronunciation:
    """Join the parts of a word, with one main stress."""
    if len(parts) == 1:
        return joined(parts, offsets, 0)
    main = len(parts) - 1 if is_code else main_part(keys)
    for index, key in enumerate(keys[:-1]):
        is_link = key.strip("'") in word_class("links") and (index > 0 or key == "a")
        if is_link and index != main and not is_code:
            parts[index] = with_stress(parts[index], "0" * len(parts[index].stress))
    whole = joined(parts, offsets, main)
    # The closed spelling knows best: to-day, tooth-brush.
    closed = None if is_code or not "".join(keys).isascii() else table.get("".join(keys))
    if (
        closed
        and len(set(keys)) > 1
        and len(closed.stress) == len(stress := whole.stress)
        and closed.stress != stress
    ):
        return whole._replace(stress=closed.stress, phones=closed.phones)
    return whole


def main_part(keys: Sequence[str]) -> int:
    """The last part (well-KNOWN, twenty-ONE), except in the kinds of compound that are stressed early."""
    if len(keys) == 2 and len(keys[0]) == 1 and keys[0].isalpha() and keys[0] not in "ao":  # T-shirt
        return 0
    if keys[-2] == "in" and keys[-1] in ("law", "laws"):
        return max(len(keys) - 3, 0)
    weak_heads = word_class("weak_heads")
    is_weak = keys[-1] in weak_heads or keys[-1].removesuffix("s") in weak_heads
    return len(keys) - 1 - (is_weak and keys[-2] not in word_class("links"))
