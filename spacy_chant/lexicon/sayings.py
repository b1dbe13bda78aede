"""Say a word in another way than its own: by its syllables, by its sounds, or as other words."""

import re
from collections.abc import Iterator
from itertools import accumulate

from .folding import fold
from .guesser import shipped_guesser
from .heteronyms import variants
from .ipa import from_ipa
from .pronunciation import Pronunciation, restressed, stress_of, written
from .reader import LONGEST_WORD, pronounce
from .spoken import as_one, spelled

_VOWELS = re.compile("[aeiouy]+")


def said_as(word: str, saying: str) -> Pronunciation | None:
    """saying: sounds between slashes, in IPA or ARPAbet; or other words, of which a capital letter is its name."""
    if saying[:1] == saying[-1:] == "/":
        phones = from_ipa(saying[1:-1].strip())
        return _on_letters(word, phones) if phones else None
    others = saying.split()
    if len(word) > 1 and word.isascii() and word.isalpha() and others == list(word.upper()):
        return spelled(word)
    sounds = [
        spelled(other) if re.fullmatch("[A-Z]", other) else sound
        for other, sound in zip(others, pronounce(others))
    ]
    if not others or not all(sounds):
        return None
    whole = as_one(others, [sound for sound in sounds if sound])
    # One word with as many syllables only shows the sounds: "lead" as "led".
    (usual,) = pronounce([word])
    is_word = word.lower() == saying.lower() or (
        len(word) > 2 and word[1:].islower() and _VOWELS.search(word)
    )
    if usual and len(others) == 1 and len(usual.stress) == len(whole.stress) and is_word:
        return usual._replace(stress=whole.stress, phones=whole.phones, guessed=False)
    return whole


def _on_letters(word: str, phones: str) -> Pronunciation:
    """Cut the word into as many syllables as the phones have, if its letters allow."""
    stress = stress_of(phones) or "1"
    for starts in _ways_to_cut(word, len(stress)):
        if len(starts) == len(set(starts)) == len(stress) and starts[-1] < len(word):
            return written(word, starts, stress, phones)
    return Pronunciation((word, *[""] * (len(stress) - 1)), (0,) * len(stress), stress, phones, False)


def _ways_to_cut(word: str, count: int) -> Iterator[tuple[int, ...]]:
    """The likeliest first, and each only when it is asked for, since guessing is slow."""
    if count == 1:
        yield (0,)
    key = word.lower()
    yield from (sound.starts for sound in (*pronounce([word]), *variants(word).values()) if sound)
    if key.isascii() and key.isalpha() and len(key) <= LONGEST_WORD:
        yield shipped_guesser().guess([key])[0].starts
    vowels = [found.span() for found in _VOWELS.finditer(fold(key))][:count]
    yield 0, *(max(start - 1, end) for (_, end), (start, _) in zip(vowels, vowels[1:]))


def spelt_word(text: str) -> str:
    """A word, or a spelling such as "HA-ru-ki", folded and without hyphens."""
    return fold(text).replace("-", "")


def by_syllables(word: str, spelling: str, usual: Pronunciation | None) -> Pronunciation | None:
    """The pronunciation that a spelling such as "HA-ru-ki" gives a word."""
    parts = spelling.split("-")
    stress = "".join(str(int(part.isupper() or len(parts) == 1)) for part in parts)
    if stress.count("1") != 1 or not all(parts) or spelt_word(spelling) != spelt_word(word):
        return None
    letters = [at for at, character in enumerate(word) if spelt_word(character)]
    starts = [letters[min(at, len(letters) - 1)] for at in accumulate(map(len, parts[:-1]), initial=0)]
    # re-CORD has other vowels than REC-ord.
    known = usual, *pronounce([word]), *variants(word).values()
    fitting = [each for each in known if each and len(stress_of(each.phones)) == len(parts)]
    fitting.sort(key=lambda each: each.stress.find("1") != stress.find("1"))
    if fitting:
        phones = fitting[0].phones
    else:
        sounds = pronounce([part.lower() for part in parts])
        phones = " ".join(_one_vowel(sound.phones if sound else "") for sound in sounds)
    return written(word, starts, stress, restressed(phones, stress))


def _one_vowel(phones: str) -> str:
    head, digit, tail = re.split(r"(\d)", phones if re.search(r"\d", phones) else f"{phones} AH0", maxsplit=1)
    return (head + digit + re.sub(r" \w+\d", "", tail)).strip()
