"""Where a word's part of speech, or the user, changes how it is said."""

import re
from typing import NamedTuple

import numpy as np

from ..errors import PinError
from ..lexicon import Pronunciation
from ..lexicon.morphology import inflected
from ..lexicon.sayings import by_syllables, said_as, spelt_word
from .annotations import all_tags, tags_of_few
from .signs import PAUSE
from .spoken_words import SpokenWords
from .tagger import TAG, TAGS
from .word_sets import SET

_IS_PRESENT_VERB = np.isin(TAGS, ["VB", "VBP", "VBZ"])
_ENDING = re.compile(r"(?<=.)['’](?:s|ll|d)$", re.IGNORECASE)


class Respelling(NamedTuple):
    """How to say the word at some characters of the batch: "HA-ru-ki", "live=/laɪv/", or just "/laɪv/"."""

    start: int
    end: int
    spelling: str

    def on_word(self, spoken: SpokenWords) -> tuple[int, str]:
        """Of several words in those characters, it is for the one that it names."""
        if not (words := spoken.words_in(self.start, self.end)):
            raise PinError(f"The pin say={self.spelling!r} is on something unspoken. Pin a word.")
        if self.spelling.startswith(("/", "=")):
            return words[0], f"{spoken.text_of(words[0])}={self.spelling.removeprefix('=')}"
        named = (word for word in words if word_for(self.spelling) in names_of(spoken.text_of(word)))
        return next(named, words[0]), self.spelling


def word_for(spelling: str) -> str:
    """The word that a spelling is for, folded."""
    return spelt_word(spelling.partition("=")[0].strip())


def names_of(word: str) -> tuple[str, ...]:
    """What `word_for` gives for the spellings that fit a word, the closest first: Haruki's takes Haruki's."""
    return tuple(dict.fromkeys(map(spelt_word, (word, _ENDING.sub("", word), word.removesuffix(".")))))


def other_pronunciations(spoken: SpokenWords, spellings: dict[int, str], tag_all: bool) -> dict[int, int]:
    """A new row for each heteronym whose tag calls for one, and for each respelt word."""
    items, chosen = spoken.items, {}
    varying = spoken.words["varies"].nonzero()[0]
    if len(varying):
        tags = spoken.once(all_tags).take(varying) if tag_all else tags_of_few(spoken, varying)
        tags = _by_articles(spoken, varying, tags)
        for word, row, tag in zip(varying.tolist(), spoken.row.take(varying).tolist(), tags.tolist()):
            if (other := items.under_tag(row, TAGS[tag])) != row:
                chosen[word] = other
    for word, spelling in spellings.items():
        row = spoken.row[word]
        chosen[word] = items.respoken(row, respell(items.texts[row], spelling, items.pronunciations[row]))
    return chosen


def _by_articles(spoken: SpokenWords, words: np.ndarray, tags: np.ndarray) -> np.ndarray:
    """No verb follows "an" or "my", and one does follow "can". A word that opens a clause before "a" is a command."""
    is_article, gap = spoken.words["sets"] & SET["article"] > 0, spoken.gap
    after_article = is_article.take(words - 1) & (gap.take(words - 1) == 0)
    opens = (gap.take(words - 1) & PAUSE > 0) | (spoken.sentences.before.take(words) == 0)
    commands = opens & (gap.take(words) == 0) & is_article.take(words + 1, mode="clip")
    commands |= (spoken.words["usual"].take(words - 1) == TAG["MD"] + 1) & ~opens & (gap.take(words - 1) == 0)
    commands &= spoken.words["length"].take(words) > 1
    return np.select([after_article & _IS_PRESENT_VERB.take(tags), commands], [TAG["NN"], TAG["VB"]], tags)


def respell(word: str, spelling: str, usual: Pronunciation) -> Pronunciation:
    """The pronunciation that a spelling gives a word. An ending that it leaves out is added."""
    stem = _ENDING.sub("", word) if word_for(spelling) != spelt_word(word) else word
    _, has_sounds, sounds = spelling.partition("=")
    if not has_sounds:
        found = by_syllables(stem, spelling, usual if stem == word else None)
    else:
        found = said_as(stem, sounds.strip()) if word_for(spelling) in names_of(word) else None
    if found is None:
        raise PinError(
            f"Can't say {word!r} as {spelling!r}. Write its syllables with hyphens between them and the stressed "
            "one in capitals, like ba-NA-na; or its sounds, like live=/laɪv/; or other words, like St.=street."
        )
    return found if stem == word else inflected(found, word[len(stem) :], len(stem))
