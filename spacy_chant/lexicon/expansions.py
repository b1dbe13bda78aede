"""The functions that contexts.tsv can apply to what it matched, as in {1:roman}. Each gives words or numerals."""

import re
from collections.abc import Callable
from string import Formatter
from typing import Any

from .folding import fold
from .numerals import denominator, digit_by_digit, plural, two_digits
from .wordlists import mapping, word_class

_ROMAN = dict(zip("ivxlcdm", (1, 5, 10, 50, 100, 500, 1000)))
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def _number(text: str) -> int:
    if not text.isalpha():
        return int(text.translate(_SUPERSCRIPTS))
    values = [_ROMAN[letter] for letter in text]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0]))


def _pairs(digits: str) -> str:
    """As room and house numbers are said: two oh four, fifteen forty-nine."""
    return digits if digits.endswith("000") else f"{digits[:-2]} {two_digits(digits[-2:], 'hundred')}"


def _unit(text: str) -> list[str]:
    return (mapping("units").get(text) or mapping("letter_units").get(text, text)).split("|")


def _coin(sign: str) -> list[str]:
    return mapping("currencies")[sign].partition(";")[0].split("|")


_EXPANSIONS: dict[str, Callable[[str], str]] = {
    "roman": lambda text: str(_number(text)),
    "nth": lambda text: f"{_number(text)}th",
    "count": lambda text: f"{int(text):,}",
    "digits": lambda text: digit_by_digit("".join(filter(str.isdigit, text))),
    "pairs": _pairs,
    "part": denominator,
    "parts": lambda text: plural(denominator(text)),
    "year": lambda text: text if len(text) == 4 else two_digits(text, "2000"),
    "month": lambda text: word_class("months")[int(text) - 1],
    "letters": lambda text: " ".join(re.findall(r"\d+|\D", text.upper())),
    "short": lambda text: mapping("short_forms").get(text) or mapping("abbreviations")[text],
    "compass": {"n": "North", "s": "South", "e": "East", "w": "West"}.__getitem__,
    "unit": lambda text: _unit(text)[0],
    "units": lambda text: _unit(text)[-1],
    "coin": lambda sign: _coin(sign)[0],
    "coins": lambda sign: _coin(sign)[-1],
    "scale": lambda text: mapping("money_scales")[text],
}


class Expander(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return _EXPANSIONS[format_spec](fold(value)) if format_spec else value or ""
