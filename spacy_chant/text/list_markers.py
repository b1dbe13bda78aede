"""Bullets, and the numbers and letters of a list or of verses."""

import re

from .layout import Layout
from .signs import BULLET, WORD_KINDS

_MARKER = re.compile(r"(?<=[n$])(?:([*-])|(\(?9[.)](?![.)])|\(?[aAP]\)|\(9\))|([9aAP]\.?))")
_NAME = re.compile(r"\d{1,2}|[a-z]|[ivx]{2,5}")
_TABBED_NAME = re.compile(r"\(?(?:\d{1,4}(?:\.\d+)*[.)]|\d+(?:\.\d+)+|([a-z]|[ivxl]{2,7})[.)]|\d{1,3})")
_COUNTING = re.compile(r"9\.(?:9[.!]|n9[.!][n$])")


def find_list_markers(layout: Layout) -> None:
    kinds, list_end, lettered = layout.kinds, 0, []
    for match in _MARKER.finditer(kinds):
        first, end = match.start() - 1, match.end() - 1
        if end - 1 in layout.tabbed and not match[1] and _is_tabbed_marker(layout, first, end):
            layout.silence("number", first, end, BULLET)
            continue
        if match[3]:
            lettered += [first] * (len(match[3]) == 2)
            continue
        # Hard-wrapped prose can also put a dash or a number first on a line, but it does so after a word.
        after_word = kinds[first] == "n" and kinds[first - 1] in WORD_KINDS
        # A number that is a whole line in the midst of a stanza is an answer: "How many?" "7."
        is_answer = kinds[first : end + 2] in ("n9.n", "n9.$") and kinds[first - 1] not in "n$"
        is_counted = _COUNTING.match(kinds, first + 1) or (is_answer and kinds[first - 2 : first] == "9.")
        if is_counted or ((after_word or is_answer) and first >= list_end and match[1] != "*"):
            continue
        if match[1]:
            layout.signs[first] = BULLET
        elif _NAME.fullmatch("".join(layout.texts(first, end)).strip("().")):
            layout.silence("number", first, end, BULLET)
        if first >= list_end:
            list_end = kinds.index("$", first + 1)
    _find_lettered(layout, lettered)


def _is_tabbed_marker(layout: Layout, first: int, end: int) -> bool:
    """Word puts a tab after each number. With no sign after it, a number may be a table's first cell."""
    text = "".join(layout.texts(first, end))
    opens_sentence = layout.kinds[end + 1 : end + 3] in ("Aa", "aa", "Pa", "A:", "P:")
    return bool(_TABBED_NAME.fullmatch(text)) and (text[-1] in ".)" or opens_sentence)


def _find_lettered(layout: Layout, firsts: list[int]) -> None:
    """Lines that open with "a." and then "b.", or "I." and then "II.". One alone is an initial."""
    ids = {
        first: layout.texts(first, first + 3)
        for first in firsts
        if layout.kinds[first + 3] in WORD_KINDS + '"'
    }
    series: list[int] = []
    for first in [*ids, None]:
        letter = ids[first][0] if first is not None else ""
        same_text = series and first is not None and "$" not in layout.kinds[series[-1] + 1 : first + 1]
        if first is not None and same_text and letter == chr(ord("a") + len(series)):
            series.append(first)
            continue
        is_alphabet_lesson = all(ids[each][2].startswith(ids[each][0]) for each in series)  # A. Apple
        for each in series if len(series) > 1 and not is_alphabet_lesson else ():
            layout.silence("number", each, each + 2, BULLET)
        series = [first] if first is not None and letter == "a" else []
        if first is not None and letter == "i" and _has_second_numeral(layout, first):
            layout.silence("number", first, first + 2, BULLET)


def _has_second_numeral(layout: Layout, first: int) -> bool:
    found = layout.kinds.find("n9.", first, first + 200)
    return (
        found > 0 and "$" not in layout.kinds[first + 1 : found] and layout.texts(found, found + 1) == ["ii"]
    )
