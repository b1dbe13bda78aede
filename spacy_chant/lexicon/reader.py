"""Pronounce words: from the dictionary if they are there, else from their parts, else by a guess."""

from collections.abc import Sequence

from .compiled import Dictionary, shipped_dictionary
from .compounds import compound, prefixed
from .folding import plain
from .guesser import Guesser, shipped_guesser
from .loanwords import accented
from .morphology import suffixed
from .phonics import sound as phonics_sound
from .pieces import Piece, assemble, split
from .pronunciation import Pronunciation, as_typed, written
from .respelling import british, elided, noise, stretched
from .romaji import romaji
from .spoken import is_initialism, said, spelled
from .wordlists import mapping

LONGEST_WORD = 64


def pronounce(words: Sequence[str]) -> list[Pronunciation | None]:
    """Each word's pronunciation, or None for what isn't English speech. One batch is faster than many."""
    return read_words(words, shipped_dictionary())


def is_listed(word: str) -> bool:
    return word.isascii() and word.lower() in shipped_dictionary()


def read_words(
    words: Sequence[str], table: Dictionary, guesser: Guesser | None = None
) -> list[Pronunciation | None]:
    look_up = table.get
    found = [look_up(word) if len(word) <= LONGEST_WORD and word.isascii() else None for word in words]
    missing = [index for index, sound in enumerate(found) if not sound and len(words[index]) <= LONGEST_WORD]
    if not missing:
        return found
    texts = [plain(words[index]) for index in missing]
    # Nearly every unknown word is one plain run of letters, which needs no splitting.
    splits = [None if is_one_run(text) else pieces_of(text, table) for text in texts]
    runs = [text for text, pieces in zip(texts, splits) if pieces is None]
    runs += [piece.text for pieces in splits for piece in pieces or () if piece.text and not piece.sound]
    sounds = read_runs(runs, table, guesser)
    for index, text, pieces in zip(missing, texts, splits):
        word = words[index]
        if word[:1] == "/":
            found[index] = phonics_sound(word)
            continue
        if pieces is None:
            sound = sounds[text]
        elif pieces:
            sound = assemble(text, pieces, [piece.sound or sounds.get(piece.text) for piece in pieces], table)
        else:
            continue
        found[index] = sound if text == word else as_typed(accented(sound, text, word), word)
    return found


def is_one_run(text: str) -> bool:
    return text.isascii() and text.isalpha() and (text[1:].islower() or text.isupper())


def pieces_of(text: str, table: Dictionary) -> list[Piece]:
    if text.isascii() and (sound := table.get(text) or abbreviation(text, table)):
        return [Piece(0, text, sound)]
    return split(text, table)


def abbreviation(text: str, table: Dictionary) -> Pronunciation | None:
    """One with no dot is read in full only if it isn't also a word: Dr and Prof., but not Prof."""
    key = text.lower()
    words = mapping("abbreviations").get(key.removesuffix("."))
    if not words or words.isupper() or key in table:
        return None
    return said(words[0].upper() + words[1:] if text[0].isupper() else words, table)


def read_runs(runs: Sequence[str], table: Dictionary, guesser: Guesser | None) -> dict[str, Pronunciation]:
    """Pronounce runs of ASCII letters and apostrophes."""
    sounds, unknown = {}, []
    for run in dict.fromkeys(runs):
        if sound := by_rule(run, table):
            sounds[run] = sound
        else:
            unknown.append(run)
    if unknown:
        sounds.update(zip(unknown, (guesser or shipped_guesser()).guess(unknown)))
    return sounds


def by_rule(run: str, table: Dictionary) -> Pronunciation | None:
    if found := table.get(run) or abbreviation(run, table):
        return found
    if "'" in run:
        return elided(run, table) or without_apostrophes(run, table)
    if found := noise(run) or stretched(run, table):
        return found
    if is_initialism(run):
        return spelled(run)
    return (
        british(run, table)
        or suffixed(run, table)
        or romaji(run)
        or prefixed(run, table)
        or compound(run, table)
    )


def without_apostrophes(run: str, table: Dictionary) -> Pronunciation | None:
    """dogs', 'quoted', Jun'ichi: the apostrophes are silent."""
    kept = [at for at, character in enumerate(run) if character != "'"]
    found = by_rule(run.replace("'", ""), table)
    if found is None:
        return None
    starts = [kept[start] if start else 0 for start in found.starts]
    if len(set(starts)) < len(starts):
        return found._replace(starts=tuple(starts))
    return written(run, starts, found.stress, found.phones, found.guessed)
