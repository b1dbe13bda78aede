"""Pins: marks that a user fixes, and that every component must honour.

They are spans in `doc.spans["chant_pins"]`, so they follow their tokens through saving and merging.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import PinError
from ..lexicon import Pronunciation, fold, pronounce

PINS = "chant_pins"
MAX_RESTS = 64
_LABEL = re.compile(r"(?:(beat|rests|boundary|level)=(\d\d?)(?:@(\d+))?|say=(.+))")


class Pin(NamedTuple):
    doc: int
    start: int  # the token's character offset
    length: int  # the token's
    kind: str
    value: int
    syllable: int | None  # counted from the token's first
    spelling: str  # for the kind "say"


def pin(
    token: Token,
    *,
    beat: bool | None = None,
    rests: int | None = None,
    boundary: bool | None = None,
    level: int | None = None,
    syllable: int | None = None,
    say: str | None = None,
) -> None:
    """Fix marks on a token's word. Run the pipeline on the Doc afterwards, and the other marks adapt.

    beat: whether a beat falls on `syllable`. With no syllable: on the stressed one, or on none at all.
    rests: how many silent beats follow. boundary: whether a phrase ends here.
    level: 4 sentence stress, 3 at least phrase stress, 2 neither, 1 not stressed.
    say: the word's syllables with the stressed one in capitals, such as "HA-ru-ki".
    """
    if level not in (None, 1, 2, 3, 4) or not 0 <= (rests or 0) <= MAX_RESTS or (syllable or 0) < 0:
        raise PinError(f"A pin's level is 1 to 4, its rests 0 to {MAX_RESTS}, and its syllable 0 or more.")
    at = "" if syllable is None else f"@{syllable}"
    values = {"beat": beat, "rests": rests, "boundary": boundary, "level": level}
    labels = [f"{kind}={int(value)}{at}" for kind, value in values.items() if value is not None]
    if say is not None:
        labels.append(f"say={say}")
    group = token.doc.spans.setdefault(PINS, [])
    group.extend([Span(token.doc, token.i, token.i + 1, label) for label in labels])


def read_pins(docs: Sequence[Doc]) -> tuple[Pin, ...]:
    pins = []
    for index, doc in enumerate(docs):
        for span in doc.spans.data.get(PINS, ()):
            match = _LABEL.fullmatch(span.label_)
            if not match:
                raise PinError(f"{span.label_!r} in doc.spans[{PINS!r}] is no pin. Use spacy_chant.pin.")
            kind, value, syllable, spelling = match.groups()
            start, at = span.start_char, int(syllable) if syllable else None
            pins.append(
                Pin(index, start, span.end_char - start, kind or "say", int(value or 0), at, spelling or "")
            )
    return tuple(pins)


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
