"""A sound between slashes, as phonics lessons and dictionaries write it: /b/, /sh/, /str/, /æ/, /kæt/."""

import re

from .ipa import from_ipa
from .pronunciation import Pronunciation, stress_of
from .wordlists import mapping

SLASHED = r"(?<![\w/])/[^\s/\d_]{1,24}/(?![\w/])"
_BLEND = re.compile(r"(s?[bcdfgkpt]|[st]h|s)([lmnrtw]|qu)|([flmnprs])([dkpt])")


def sound(word: str) -> Pronunciation | None:
    """Plain letters must spell one sound or a blend, since slashes can also stand around an ordinary word."""
    if not re.fullmatch(SLASHED, word):
        return None
    key, sounds = word[1:-1].lower(), mapping("phonics")
    phones = sounds.get(key) or sounds.get(key[0] * (len(set(key)) == 1))  # /mmm/
    if not phones and (blend := _BLEND.fullmatch(key)):
        parts = re.findall("[st]h|qu|.", blend[0])
        phones = " ".join(sounds[part] for part in parts)
    if not phones and not key.isascii():
        phones = from_ipa(key)
    if not phones:
        return None
    stress = stress_of(phones) or "1"
    return Pronunciation((word, *[""] * (len(stress) - 1)), (0,) * len(stress), stress, phones, False)
