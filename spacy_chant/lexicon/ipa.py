"""Between our ARPAbet phones and the International Phonetic Alphabet."""

import re
from functools import cache, lru_cache

from .wordlists import mapping, rows, word_class

_MARKS = {"1": "ˈ", "2": "ˌ"}
_DIGITS = {"ˈ": "1", "'": "1", "’": "1", "ˌ": "2", ",": "2"}
_ARPABET = re.compile(r"[A-Z]{1,2}[012]?(?: [A-Z]{1,2}[012]?)*")


def is_vowel(phone: str) -> bool:
    return phone[-1:].isdigit()


@lru_cache(maxsize=1 << 16)
def to_ipa(phones: str) -> str:
    """A word of several syllables has a stress mark before each stressed one."""
    listed, symbols = phones.split(), mapping("ipa")
    written = [symbols.get(phone) or symbols[phone.rstrip("012")] for phone in listed]
    vowels = [at for at, phone in enumerate(listed) if is_vowel(phone)]
    for before, vowel in zip([-1, *vowels], vowels) if len(vowels) > 1 else ():
        start = _onset(listed, before + 1, vowel) if before >= 0 else 0
        written[start] = _MARKS.get(listed[vowel][-1], "") + written[start]
    return "".join(written)


def _onset(phones: list[str], first: int, vowel: int) -> int:
    """A syllable opens with as many consonants as can open an English word."""
    clusters = word_class("onsets")
    for start in range(first, vowel):
        if "+".join(phones[start:vowel]) in clusters or (start == vowel - 1 and phones[start] != "NG"):
            return start
    return vowel


@cache
def _symbols() -> tuple[re.Pattern[str], dict[str, str]]:
    phones = {symbol: phone for phone, *typed in rows("ipa") for symbol in " ".join(typed).split()}
    return re.compile("|".join([*sorted(phones, key=len, reverse=True), "(?s:.)"])), phones


def from_ipa(text: str) -> str | None:
    """The phones of one word in IPA or ARPAbet, or None. With no stress mark, the first full vowel is stressed."""
    pattern, phone_of = _symbols()
    phones, digit = [], "0"
    typed = text.replace("ɹ", "r").replace(":", "ː")
    for symbol in text.split() if _ARPABET.fullmatch(text) else pattern.findall(typed):
        phone = phone_of.get(symbol, symbol)
        if symbol in _DIGITS:
            digit = _DIGITS[symbol]
        elif phone.rstrip("012") not in mapping("ipa"):
            if symbol not in ". ː":
                return None
        elif phone[0] not in "AEIOU":
            phones.append(phone)
        else:
            phones.append(phone if phone == symbol and is_vowel(phone) else phone[:2] + digit)
            digit = "0"
    return _with_one_main_stress(phones) or None


def _with_one_main_stress(phones: list[str]) -> str:
    vowels = [at for at, phone in enumerate(phones) if is_vowel(phone)]
    ranked = sorted(vowels, key=lambda at: (phones[at][-1] != "1", phones[at] in ("AH0", "ER0")))
    for rank, at in enumerate(ranked):
        phones[at] = phones[at].replace("1", "2") if rank else phones[at][:-1] + "1"
    return " ".join(phones)
