"""Each word's sounds as it is said where it stands, and which words run into the next."""

from typing import NamedTuple

import numpy as np

from ..text.analysis import Analysis
from ..text.sentences import following
from ..text.signs import PAUSE
from ..text.word_stress import has_word_stress
from .weak_forms import function_words

# A phone's first two characters, as one number, tell it from any other.
_VOWEL_LETTERS = np.isin(np.arange(256), list(b"AEIOU"))
_AFFRICATES = np.frombuffer(b"CHJH", ">u2")


class Connected(NamedTuple):
    said: np.ndarray  # [words] strings of ARPAbet
    linked: np.ndarray  # [words]


def connected_speech(analysis: Analysis, is_stressed: np.ndarray, ends: np.ndarray) -> Connected:
    """is_stressed: [words] with a nucleus or a beat. ends: [words] the last of each phrase or line."""
    if not analysis.size:
        return Connected(np.zeros(0, object), ends)
    ends = ends | (analysis.gap & PAUSE > 0) | (analysis.sentences.after == 0)
    is_light = ~analysis.once(has_word_stress) & ~is_stressed
    keys, which = np.unique(2 * analysis.row + is_light, return_inverse=True)
    sounds = analysis.items.pronunciations
    own = [_lightly(sounds[key // 2].phones) if key % 2 else sounds[key // 2].phones for key in keys.tolist()]
    said, (opens, closes) = np.array(own, object).take(which), _edges(own).take(which, 1)

    at, forms = function_words(
        analysis, is_stressed, ends, following(_VOWEL_LETTERS.take(opens >> 8)) & ~ends
    )
    listed = list(dict.fromkeys(forms))
    said[at] = forms
    opens[at], closes[at] = _edges(listed).take(np.fromiter(map(listed.index, forms), np.intp), 1)
    # A word runs into a vowel, and into the consonant that it ends with. An affricate is said twice.
    next_sound = following(opens)
    is_shared = (next_sound == closes) & (closes != _AFFRICATES[0]) & (closes != _AFFRICATES[1])
    return Connected(said, ~ends & (closes > 0) & (_VOWEL_LETTERS.take(next_sound >> 8) | is_shared))


def _lightly(phones: str) -> str:
    """Only the weak forms have schwa, so the vowels that would become it keep a light stress."""
    return phones.replace("AH1", "AH2").replace("ER1", "ER2").replace("1", "0")


def _edges(said: list[str]) -> np.ndarray:
    """[2, len(said)] The first and the last phone of each, or 0 for a blank."""
    pairs = "".join([f"{phones[:2]:2}{phones[-2:].lstrip():2}" if phones else "\0\0\0\0" for phones in said])
    return np.frombuffer(pairs.encode(), ">u2").reshape(-1, 2).T.astype(np.intp)
