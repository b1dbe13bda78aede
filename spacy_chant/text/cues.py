"""Cues in brackets, which are shown but not spoken: claps, repeats and actions."""

import re

from ..lexicon import fold
from .layout import Layout
from .signs import BULLET, REST, TURN, WORD_KINDS
from .word_sets import SET, SETS_OF

_BRACKETED = re.compile(r"[(\[][^n$()\[\]]{1,12}[)\]]")
_COUNTS = {"once": 1, "twice": 2, "thrice": 3} | {
    name: count
    for count, name in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], 1)
}
_FILLERS = {"x", "time", "times", "and", "then", "again", "more"}
MOST_CALLS = 16
ACTION_WORDS = 6


def calls_in(cue: str) -> list[str]:
    """A word for each silent beat that a cue asks for: "(clap, stamp)", "(clap x3)", "(two claps)". Else none."""
    calls, times = [], 1
    for word in re.findall(r"\d{1,4}|[a-z]+", fold(cue)):
        sets = SETS_OF.get(word, 0)
        if word.isdigit() or word in _COUNTS:
            times = _COUNTS.get(word) or int(word)
        elif sets & SET["rest_cue"]:
            calls.append(word)
        elif not (word in _FILLERS or sets & SET["direction_cue"]):
            return []
    return calls * times if times <= MOST_CALLS else []


def find_cues(layout: Layout) -> None:
    for match in _BRACKETED.finditer(layout.kinds):
        first, end = match.start() - 1, match.end() - 1
        if layout.signs[first] & (TURN | BULLET):  # it is part of a label
            continue
        if calls := calls_in(" ".join(layout.texts(first, end))):
            layout.rests[first] = len(calls) * layout.silence("rest", first, end, REST)
        elif match[0][0] == "[" or _is_direction(layout, first, end) or _is_action(layout, first, end):
            layout.silence("cue", first, end, 0)


def _words(layout: Layout, first: int, end: int) -> list[str]:
    return [
        text
        for text, kind in zip(layout.texts(first, end), layout.kinds[first + 1 : end + 1])
        if kind in WORD_KINDS
    ]


def _is_direction(layout: Layout, first: int, end: int) -> bool:
    """(x2), (repeat twice), (louder), or a gloss in another script."""
    if re.fullmatch(r"\((?:x|~+)\)", layout.kinds[first + 1 : end + 1]):
        return True
    others = [
        word for word in _words(layout, first, end) if not (word in _COUNTS or re.fullmatch(r"x?\d+x?", word))
    ]
    named = [word for word in others if word == "times" or SETS_OF.get(word, 0) & SET["direction_cue"]]
    is_counted = "×" in layout.texts(first, end) and len(others) == 1 and end - first == 4
    return (
        is_counted
        or layout.texts(first + 1, end - 1) == ["twice"]
        or (bool(named) and set(others) <= {*named, *_FILLERS})
    )


def _is_action(layout: Layout, first: int, end: int) -> bool:
    """(stand up), (pointing). Inside a sentence such words are its own: "(rest is important)"."""
    words = _words(layout, first, end)
    if not 0 < len(words) <= ACTION_WORDS or layout.within("auxiliary", first, end).any():
        return False
    stands_apart = layout.kinds[first] in "n$:" or layout.kinds[end + 1] in "n$(["
    sets = SETS_OF.get(words[0], 0) | SETS_OF.get(words[0].removesuffix("s"), 0)
    if sets & SET["rest_cue"] and words[1:2] in (["your"], ["hands"], ["feet"], ["fingers"]):
        return True
    if len(words) == 1 and words[0].endswith(("ing", "ly")):
        return layout.kinds[first] == ":"
    is_thing = len(words) == 2 and words[1].endswith("ing")  # (tap dancing)
    return (
        stands_apart
        and not is_thing
        and bool(sets & (SET["action"] | SET["rest_cue"] | SET["direction_cue"]))
    )
