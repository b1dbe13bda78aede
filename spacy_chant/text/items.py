"""All that is known of an item (a word or a sign) out of context, worked out once for each type."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np

from ..lexicon import TITLES, Pronunciation, fold, pronounce, rhyme, variants
from .profiles import FIELDS, Profiles, profiles
from .signs import OTHER, PUNCTUATION
from .splitting import BLANK, CLITIC
from .table import Table
from .word_sets import SET, SETS_OF

CLITICS = ("", "n't", "'s", "'m", "'d", "'re", "'ve", "'ll")
LOWER, CAPITALISED, UPPER, DIGIT, HYPHEN, DOTTED = (1 << bit for bit in range(6))

_REPEAT = re.compile(r"x ?\d|\dx")
_SPELLING = ("kind", "signs", "word", "host", "head", "clitic", "sets", "shape", "prefix", "suffix")
_SOUND = ("n_syllables", "pattern", "main", "rhyme", "guessed", "varies")
_SILENT = Pronunciation((), (), "", "", False)
_BLANK = Pronunciation((BLANK,), (0,), "1", "", False)


class Items:
    """Item types by row. `host` is a word without its clitic, and `head` the host's last hyphenated part."""

    SOUND = (*_SOUND, "first_syllable")

    def __init__(self, known: Profiles | None = None) -> None:
        self._known = known or profiles()
        self.row_of: dict[str, int] = {}
        self.table = Table((*_SPELLING, *_SOUND, *FIELDS, "first_syllable"))
        self.texts: list[str] = []
        self.pronunciations: list[Pronunciation] = []
        self.syllables = Table(("stress", "offset"))
        self.syllable_texts = Table(("text",), object)
        self._said: dict[tuple[int, Pronunciation], int] = {}

    def rows(self, texts: Sequence[str]) -> list[int]:
        new = [text for text in dict.fromkeys(texts) if text not in self.row_of]
        if new:
            sounds = [
                _BLANK if text == BLANK else sound or _SILENT for text, sound in zip(new, pronounce(new))
            ]
            self.row_of.update(zip(new, self._add(new, sounds)))
        return list(map(self.row_of.__getitem__, texts))

    def said_as(self, row: int, sound: Pronunciation) -> int:
        """The row of the same word with another pronunciation."""
        if (row, sound) not in self._said:
            self._said[row, sound] = self._add([self.texts[row]], [sound])[0]
        return self._said[row, sound]

    def _add(self, texts: list[str], sounds: list[Pronunciation]) -> range:
        described = np.fromiter(chain.from_iterable(map(_describe, texts, sounds)), np.int64)
        columns = dict(zip(_SPELLING + _SOUND, described.reshape(len(texts), -1).T))
        whole, head = self._known.of(columns["host"]), self._known.of(columns["head"])
        columns.update(zip(FIELDS, np.where(whole[0] > 0, whole, head)))
        columns["lemma"] = np.where(whole[0] > 0, whole[0], columns["host"])
        is_name = (columns["is_name"] > 0) | (columns["tags"] == 0)
        columns["kind"][(columns["kind"] == ord("A")) & is_name] = ord("P")
        counts = columns["n_syllables"]
        columns["first_syllable"] = self.syllables.size + counts.cumsum() - counts

        written, offsets, stresses, _, _ = zip(*sounds)
        stress = np.frombuffer("".join(stresses).encode(), np.uint8) - ord("0")
        self.syllables.extend([stress, list(chain.from_iterable(offsets))])
        self.syllable_texts.extend([list(chain.from_iterable(written))])
        self.table.extend(list(columns.values()))
        self.texts += texts
        self.pronunciations += sounds
        return range(self.table.size - len(texts), self.table.size)


def _describe(text: str, sound: Pronunciation) -> tuple[int, ...]:
    """An item's _SPELLING and _SOUND columns."""
    word = host = head = fold(text)
    shape = LOWER if text.islower() else UPPER if text.isupper() and len(text) > 1 else 0
    shape = shape or CAPITALISED * text[:1].isupper()
    kind, signs, clitic = "a" if shape == LOWER or word == "i" else "A", 0, 0
    if not word.isalpha():
        if (match := CLITIC.search(word, 1)) and match[0] in CLITICS:
            host, clitic = word[: match.start()], CLITICS.index(match[0])
        head = host.rstrip("-").rpartition("-")[2]
        shape |= DIGIT * any(map(str.isdigit, word)) | HYPHEN * (head != host) | DOTTED * word.endswith(".")
        kind = "9" if word.isdigit() else "x" if _REPEAT.fullmatch(word) else "_" if text == BLANK else kind
        kind = "a" if host == "i" else kind
        shape &= ~(DOTTED * (word[:-1] in TITLES))
    sets = SETS_OF.get(host, 0)
    if not sound.stress:
        kind, signs = PUNCTUATION.get(text, (OTHER, 0))
    elif sets & SET["rest_cue"]:
        kind = "c"
    letters = host.encode("utf-8", "surrogatepass")
    host_id = crc32(letters)
    return (
        ord(kind),
        signs,
        crc32(CLITICS[clitic].encode(), host_id) if clitic else host_id,
        host_id,
        host_id if head is host else crc32(head.encode("utf-8", "surrogatepass")),
        clitic,
        sets,
        shape,
        int.from_bytes(letters[:3], "little"),
        int.from_bytes(letters[-4:], "big"),
        *_describe_stress(sound.stress),
        crc32(rhyme(sound).encode()) if sound.phones else 0,
        sound.guessed,
        bool(variants(text)),
    )


@lru_cache(maxsize=1024)
def _describe_stress(pattern: str) -> tuple[int, int, int]:
    return len(pattern), crc32(pattern.encode()), max(pattern.find("1"), 0)
