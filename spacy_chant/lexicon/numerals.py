"""Numbers, times, money and symbols, spelled out as words."""

import re
from collections.abc import Callable

from .wordlists import mapping, word_class

WHOLE = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)"
AMOUNT = rf"(?:{WHOLE}(?:\.\d+)?|(?<![a-z\d])\.\d+)"
END = r"(?![a-z\d])"
LONGEST_CARDINAL = 15  # digits; the trillions are the last scale with a name in everyday use


def digit_by_digit(digits: str, zero: str = "oh") -> str:
    return " ".join(word_class("ones")[int(digit)] if digit != "0" else zero for digit in digits)


def cardinal(number: int) -> str:
    if number < 20:
        return word_class("ones")[number]
    if number < 100:
        head, rest = word_class("tens")[number // 10 - 2], number % 10
    else:
        scale = (len(str(number)) - 1) // 3
        count, rest = divmod(number, 1000**scale if scale else 100)
        head = f"{cardinal(count)} {word_class('scales')[scale]}"
    return f"{head} {cardinal(rest)}" if rest else head


def amount(text: str) -> str:
    """A cardinal or a decimal. Digits that are a code rather than a quantity are read one by one."""
    whole, _, decimals = text.replace(",", "").partition(".")
    is_code = len(whole) > (LONGEST_CARDINAL if "," in text or whole.endswith("000") else 7)
    if is_code or (len(whole) > 1 and whole[0] == "0"):
        words = digit_by_digit(whole)
    else:
        words = cardinal(int(whole)) if whole else ""
    return f"{words} point {digit_by_digit(decimals, 'zero')}".strip() if decimals else words


def two_digits(digits: str, for_zero: str) -> str:
    """The second half of a year or a time."""
    return for_zero if digits == "00" else amount(digits)


def year_or_amount(text: str) -> str:
    if len(text) == 4 and text.isdigit() and 1100 <= int(text) < 2100 and not text.startswith("200"):
        return f"{amount(text[:2])} {two_digits(text[2:], 'hundred')}"
    return amount(text)


def ordinal(text: str) -> str:
    head, space, last = amount(text).rpartition(" ")
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return head + space + mapping("ordinals").get(last, regular)


def plural(words: str) -> str:
    if words.endswith("half"):
        return words[:-1] + "ves"
    return words[:-1] + "ies" if words.endswith("y") else words + ("es" if words.endswith("x") else "s")


def counted(text: str, unit: str) -> str:
    """An amount and its unit, given as "singular|plural"."""
    forms = unit.split("|")
    return f"{amount(text)} {forms[0] if text == '1' else forms[-1]}"


def money(sign: str, text: str, scale: str | None) -> str:
    unit, _, small_unit = mapping("currencies")[sign].partition(";")
    if scale:
        return f"{amount(text)} {mapping('money_scales')[scale]} {unit.split('|')[-1]}"
    whole, _, cents = text.partition(".")
    if len(cents) != 2 or not small_unit:
        return counted(text, unit)
    if not whole.strip("0"):
        return counted(str(int(cents)), small_unit)
    if sign == "$" and int(cents):
        return f"{counted(whole, unit)} and {counted(str(int(cents)), small_unit)}"
    return f"{counted(whole, unit)} {two_digits(cents, '')}".strip()


def time(hour: str, minute: str, half_of_day: str | None) -> str:
    on_the_hour = "" if half_of_day else "o'clock" if 0 < int(hour) <= 12 else "hundred"
    return f"{cardinal(int(hour))} {two_digits(minute, on_the_hour)}".strip()


def fraction(top: str, bottom: str) -> str:
    if not 0 < int(top) < int(bottom) or (int(bottom) > 10 and int(bottom) not in (12, 16, 32, 100)):
        return f"{amount(top)} {amount(bottom)}"  # 24/7, 9/11, 50/50
    return counted(top, f"{denominator(bottom)}|{plural(denominator(bottom))}")


def denominator(text: str) -> str:
    return {"2": "half", "4": "quarter", "100": "hundredth"}.get(text) or ordinal(text)


def mixed_fraction(whole: str, sign: str) -> str:
    part = fraction(*mapping("fractions")[sign].split("/"))
    if not whole:
        return part
    return f"{amount(whole)} and {part.replace('one e', 'an e').replace('one ', 'a ')}"


def measure(text: str, unit: str) -> str:
    units = mapping("units")
    return counted(text, units[unit]) if unit in units else ""


def digit_groups(text: str) -> str:
    """A telephone number, or a version."""
    if "." in text:
        return " point ".join(map(amount, text.split(".")))
    return digit_by_digit(text.replace("-", ""))


# The first that matches, and gives any words, is taken.
READINGS: list[tuple[str, Callable[..., str]]] = [
    (rf"([$£€¥])({AMOUNT})(?:(k|m|bn|b){END})?", money),
    (r"(\d{1,2}):([0-5]\d)(?!\d)(?=([ap]\.?m)?)", time),
    (r"(\d{1,2})\.([0-5]\d)(?=([ap]\.?m))", time),
    (r"(\d{2,4}-\d{3,4}-\d{4}|\d{3}-(?!\d000)\d{4}|\d+(?:\.\d+){2,})(?!\d)", digit_groups),
    (rf"(?<!\d/)(\d{{1,3}})/(\d{{1,3}})(?![/\d])(?:(?:rd|th)s?{END})?", fraction),
    (r"(\d*)([¼-¾⅓-⅞])", mixed_fraction),
    (rf"({WHOLE})(?:st|nd|rd|th){END}", ordinal),
    (rf"({WHOLE})(?:st|nd|rd|th)s{END}", lambda text: plural(ordinal(text))),
    (rf"({WHOLE})'?s{END}", lambda text: plural(year_or_amount(text))),
    (rf"({AMOUNT})([$£€¥])", lambda text, sign: money(sign, text, None)),
    (rf"({AMOUNT})(°[cf]?|[¢%]|[a-z]+){END}", measure),
    (rf"({AMOUNT})", year_or_amount),
    (r"^-(?=[$£€¥]?\.?\d)", lambda: "minus"),
    (r"#(?=\d)", lambda: "number"),
    (r"^(°[cf])$", lambda unit: mapping("units")[unit].split("|")[-1]),
]
PATTERNS = [(re.compile(pattern, re.ASCII), reading) for pattern, reading in READINGS]


def read_numeral(key: str, start: int) -> tuple[str, int] | None:
    """The words for the numeral at `start` in a folded word, and where it ends."""
    for pattern, reading in PATTERNS:
        if (match := pattern.match(key, start)) and (words := reading(*match.groups())):
            return words, match.end()
    return None
