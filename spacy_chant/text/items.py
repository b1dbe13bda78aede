"""All that is known of an item (a word or a sign) out of context, worked out once for each type."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from ..crf import running_sum, value_id
from ..lexicon import Pronunciation, pronounce, rhyme, variants, varying
from ..lexicon.contexts import Saying, occasions_of
from ..lexicon.sayings import said_as
from .growing import GrowingTable
from .profiles import FIELDS, Profiles, profiles
from .spelling import DOTTED, SPELLING, spelling_columns
from .splitting import BLANK

SOUND = ("n_syllables", "pattern", "main", "guessed", "first_syllable")
_SILENT = Pronunciation((), (), "", "", False)
_BLANK = Pronunciation((BLANK,), (0,), "1", "", False)
_LETTER_LOOKS = {"A": "Q", "I": "J"}  # letters that the models won't take for the article or the pronoun


class Items:
    """Item types by row."""

    def __init__(self, known: Profiles | None = None) -> None:
        self._known = known or profiles()
        self.row_of: dict[str, int] = {}
        self.table = GrowingTable((*SPELLING, *FIELDS, *SOUND, "varies", "occasions", "is_settled"))
        self.texts: list[str] = []
        self.pronunciations: list[Pronunciation] = []
        self.written = GrowingTable(("syllables",), object)
        self.syllables = GrowingTable(("stress", "offset"))
        self._said: dict[tuple[int, Hashable], int] = {}
        self._rhymes: dict[int, int] = {}

    def rows(self, texts: Sequence[str]) -> list[int]:
        new = [text for text in dict.fromkeys(texts) if text not in self.row_of]
        if new:
            sounds = [
                sound or (_BLANK if text == BLANK else _SILENT) for text, sound in zip(new, pronounce(new))
            ]
            self.row_of.update(zip(new, self._add(new, sounds)))
        return list(map(self.row_of.__getitem__, texts))

    def respoken(self, row: int, sound: Pronunciation) -> int:
        """The row of the same word with another pronunciation."""
        if (row, sound) not in self._said:
            self._said[row, sound] = self._add([self.texts[row]], [sound])[0]
        return self._said[row, sound]

    def in_context(self, asked: list[tuple[int, Saying]]) -> list[int]:
        """The rows of some items as their neighbours say them."""
        new = {}
        for row, saying in (each for each in dict.fromkeys(asked) if each not in self._said):
            text = self.texts[row] + "." * saying.takes_dot
            if sound := said_as(text, saying.said):
                new[row, saying] = text, sound, _look(text, saying.said)
            else:
                self._said[row, saying] = row
        if new:
            texts, sounds, looks = map(list, zip(*new.values()))
            rows = self._add(texts, sounds, looks)
            self.table.column("varies")[rows], self.table.column("is_settled")[rows] = 0, 1
            self.table.column("shape")[rows] |= [DOTTED * text.endswith(".") for text in texts]
            self._said.update(zip(new, rows))
        return [self._said[each] for each in asked]

    def broken(self, word: str, at: int, skipped: int) -> int:
        """The row of a word whose letters from `at` on stand so many characters later."""
        (row,) = self.rows([word])
        sound = self.pronunciations[row]
        new = self.respoken(
            row, sound._replace(starts=tuple(each + skipped * (each >= at) for each in sound.starts))
        )
        self.table.column("varies")[new] = self.table.column("occasions")[new] = 0
        return new

    def hushed(self, rows: list[int]) -> list[int]:
        """The rows of words in capitals as they would be read in lower case, for a text that is all capitals."""
        new = [row for row in dict.fromkeys(rows) if (row, "") not in self._said]
        if new:
            texts, is_name = [self.texts[row] for row in new], self.table.column("is_name")[new].tolist()
            quiet = [text.capitalize() if named else text.lower() for text, named in zip(texts, is_name)]
            sounds = [
                sound._replace(syllables=tuple(map(str.upper, sound.syllables)))
                if sound and len(text) == len(self.texts[row])
                else self.pronunciations[row]
                for row, text, sound in zip(new, quiet, pronounce(quiet))
            ]
            self._said.update(zip([(row, "") for row in new], self._add(texts, sounds, quiet)))
        return [self._said[row, ""] for row in rows]

    def under_tag(self, row: int, tag: str) -> int:
        """The row of a heteronym as it is said under a tag."""
        if (row, tag) not in self._said:
            sound = variants(self.texts[row]).get(tag)
            self._said[row, tag] = self.respoken(row, sound) if sound else row
        return self._said[row, tag]

    def rhymes(self, rows: np.ndarray) -> np.ndarray:
        """Ids that are equal for words that rhyme. Only the last words of lines are ever asked about."""
        asked = rows.tolist()
        for row in asked:
            if row not in self._rhymes:
                self._rhymes[row] = value_id(rhyme(self.pronunciations[row]))
        return np.fromiter(map(self._rhymes.__getitem__, asked), np.int64, len(asked))

    def _add(self, texts: list[str], sounds: list[Pronunciation], read_as: list[str] | None = None) -> range:
        written, offsets, stresses, _, guessed = zip(*sounds)
        counts, patterns, mains = (
            np.fromiter(chain.from_iterable(map(_describe, stresses)), np.int64).reshape(-1, 3).T
        )
        columns = spelling_columns(read_as or texts, counts > 0)
        columns.update(self._profile(columns["host"], columns["head"]))
        is_name = (columns["is_name"] > 0) | (columns["tags"] == 0)
        columns["kind"][(columns["kind"] == ord("A")) & is_name] = ord("P")
        first_syllables = self.syllables.size + running_sum(counts) - counts

        stress = np.frombuffer("".join(stresses).encode(), np.uint8) - ord("0")
        self.syllables.extend([stress, np.fromiter(chain.from_iterable(offsets), np.int64, len(stress))])
        in_context = varying(texts), occasions_of(texts), np.zeros(len(texts))
        self.written.extend(np.fromiter(written, object, len(texts))[None])
        self.table.extend([*columns.values(), counts, patterns, mains, guessed, first_syllables, *in_context])
        self.texts += texts
        self.pronunciations += sounds
        return range(self.table.size - len(texts), self.table.size)

    def _profile(self, host: np.ndarray, head: np.ndarray) -> dict[str, np.ndarray]:
        """An unknown hyphenated word is like its last part, and an unknown word is its own lemma."""
        whole, part = self._known.of(np.array([host, head])).swapaxes(0, 1)
        is_known = whole[0] > 0
        fields = dict(zip(FIELDS, np.where(is_known, whole, part)))
        return fields | {"lemma": np.where(is_known, whole[0], host), "is_sure": fields["is_sure"] * is_known}


def _look(text: str, said: str) -> str:
    """To the models, an item looks like the word that it stands for."""
    if said[0] == "/" or any(map(str.isdigit, text)) or (len(said) > 1 and said.split() == list(text)):
        return text
    last = said.rpartition(" ")[2]
    look = _LETTER_LOOKS.get(last, last)
    return look.lower() if text.islower() else look


@lru_cache(maxsize=1024)
def _describe(pattern: str) -> tuple[int, int, int]:
    """A stress pattern's length, id and main stress."""
    return len(pattern), value_id(pattern), max(pattern.find("1"), 0)
