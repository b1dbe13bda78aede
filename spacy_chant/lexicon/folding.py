"""From a word as typed to the key that it is looked up under."""

import unicodedata
from functools import lru_cache

PLAIN_FORMS = {
    **dict.fromkeys("’ʼ´`‘′‛＇｀", "'"),
    **dict.fromkeys("‐‑‒–−﹣", "-"),
    # Latin letters that Unicode doesn't decompose.
    **dict(zip("øłđðħıØŁĐÐĦ", "olddhiOLDDH")),
    **dict(zip("ßæœþẞÆŒÞ", ["ss", "ae", "oe", "th", "SS", "AE", "OE", "TH"])),
    **dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789")),
    "⁄": "/",
    "º": "°",
    "℃": "°C",
    "℉": "°F",
}
INVISIBLE = ("Mn", "Cf")


@lru_cache(maxsize=4096)
def plain_character(character: str) -> str:
    """What stands for one character, in the same case: none, one or several."""
    if character in PLAIN_FORMS:
        return PLAIN_FORMS[character]
    is_full_width = "\uff01" <= character <= "\uff5e" or "\uffe0" <= character <= "\uffe6"
    # Other symbols stay whole, or ™ would be read out as letters and 1½ as 11/2.
    if character.isalpha() or is_full_width:
        character = unicodedata.normalize("NFKD", character)
    return "".join(
        PLAIN_FORMS.get(part, part) for part in character if unicodedata.category(part) not in INVISIBLE
    )


def plain(text: str) -> str:
    """`fold`, but keeping the case."""
    return text.replace("`", "'") if text.isascii() else "".join(map(plain_character, text))


def fold(text: str) -> str:
    """Lower case, with ASCII apostrophes, hyphens and widths, and no accents or invisible characters."""
    return plain(text).lower()


def typed_offsets(text: str) -> list[int]:
    """For each character of `plain(text)`, the offset in `text` that it comes from."""
    return [offset for offset, character in enumerate(text) for _ in plain_character(character)]
