"""Where context changes how a word is said: heteronyms, and the user's spellings."""

import re
from typing import NamedTuple

import numpy as np

from ..errors import PinError
from ..lexicon import Pronunciation, fold, pronounce
from .annotations import all_tags, tags_of_few
from .spoken_words import SpokenWords
from .tagger import TAG, TAGS
from .word_sets import SET

_IS_PRESENT_VERB = np.isin(TAGS, ["VB", "VBP", "VBZ"])


class Respelling(NamedTuple):
    """How to say the word at some characters of the batch, such as "HA-ru-ki"."""

    start: int
    end: int
    spelling: str

    def on_word(self, spoken: SpokenWords) -> tuple[int, str]:
        """Of several words in those characters, it is for the one that it spells."""
        words, letters = spoken.words_in(self.start, self.end), spelt_word(self.spelling)
        if not words:
            raise PinError(f"The pin say={self.spelling!r} is on something unspoken. Pin a word.")
        return next((w for w in words if spelt_word(spoken.text_of(w)) == letters), words[0]), self.spelling


def other_pronunciations(spoken: SpokenWords, spellings: dict[int, str], tag_all: bool) -> dict[int, int]:
    """A new row for each heteronym whose tag calls for one, and for each respelt word."""
    items, words, chosen = spoken.items, spoken.words, {}
    varying = words["varies"].nonzero()[0]
    if len(varying):
        tags = spoken.once(all_tags).take(varying) if tag_all else tags_of_few(spoken, varying)
        # The tagger may know a word only as a verb, but no verb follows "an" or "my".
        after_article = words["sets"].take(varying - 1) & SET["article"] > 0
        after_article &= spoken.gap.take(varying - 1) == 0
        tags = np.where(after_article & _IS_PRESENT_VERB.take(tags), TAG["NN"], tags)
        for word, row, tag in zip(varying.tolist(), spoken.row.take(varying).tolist(), tags.tolist()):
            if (other := items.under_tag(row, TAGS[tag])) != row:
                chosen[word] = other
    for word, spelling in spellings.items():
        row = spoken.row[word]
        chosen[word] = items.said_as(row, respell(items.texts[row], spelling, items.pronunciations[row]))
    return chosen


def spelt_word(spelling: str) -> str:
    """The word that a spelling such as "HA-ru-ki" is for, folded and without hyphens."""
    return fold(spelling).replace("-", "")


def respell(word: str, spelling: str, usual: Pronunciation) -> Pronunciation:
    """The pronunciation that a spelling such as "HA-ru-ki" gives a word."""
    parts = spelling.split("-")
    stressed = [part.isupper() or len(parts) == 1 for part in parts]
    if sum(stressed) != 1 or not all(parts) or spelt_word(spelling) != spelt_word(word):
        raise PinError(
            f"Can't say {word!r} as {spelling!r}. Write its syllables with hyphens between them, "
            "and the stressed one in capitals, like ba-NA-na."
        )
    letters = [at for at, character in enumerate(word) if spelt_word(character)]
    starts = [letters[min(len("".join(parts[:index])), len(letters) - 1)] for index in range(len(parts))]
    stress = "".join(str(int(flag)) for flag in stressed)
    phones = usual.phones
    if len(parts) != len(usual.stress):
        sounds = pronounce([part.lower() for part in parts])
        # Each part keeps its first vowel only.
        phones = " ".join(_one_vowel(sound.phones if sound else "") for sound in sounds)
    digits = iter(stress)
    phones = re.sub(r"\d", lambda _: next(digits, "0"), phones)
    syllables = tuple(word[start:end] for start, end in zip(starts, [*starts[1:], len(word)]))
    return Pronunciation(syllables, tuple(starts), stress, phones, False)


def _one_vowel(phones: str) -> str:
    head, digit, tail = re.split(r"(\d)", phones if re.search(r"\d", phones) else f"{phones} AH0", maxsplit=1)
    return (head + digit + re.sub(r" \w+\d", "", tail)).strip()
