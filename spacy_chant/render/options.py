"""The options of every format, and the one place where they are checked."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..errors import ChantError
from ..marks.kinds import check_style
from ..messages import LANGUAGES

MARKS = {
    "chant": ("dots", "asterisks", "bold", "capitals"),
    "reading": ("bubbles", "grid", "bold", "capitals"),
}
WITH_KEYS = ("worksheet", "circles", "sort", "pauses", "arrows")
LAYOUTS = ("plain", "projector", *WITH_KEYS)
PAPERS = {"A4": (595.3, 841.9), "Letter": (612.0, 792.0)}  # points
MARGIN = 51.0  # points: 18 mm
INK, MARK_COLOR, MUTED, RULE, PAPER = "#1c1c1e", "#c8372d", "#63666b", "#b4b7bc", "#ffffff"
PITCH_COLOR = "#1d6fb8"


class Options(NamedTuple):
    """Checked options, with the defaults filled in. docs/formats.md describes each."""

    title: str = ""
    name: Sequence[str] = ()  # one for each document
    layout: str = "plain"
    paper: str = "A4"
    marks: str = ""
    tones: bool = False
    pitch: bool = False
    ipa: bool = False
    links: bool = False
    whole_words: bool = True
    language: str = "en"
    counts: bool = True
    bars: bool = True
    legend: bool = True
    size: float = 14
    font: str = ""
    color: str = ""
    bg: str = ""
    mark_color: str = ""
    flag_doubtful: bool = False
    flag_guessed: bool = False
    doubt_threshold: float = 0.3
    tempo: float | None = None
    width: int = 80
    ansi: bool = False
    interactive: bool = False
    voice: str = ""

    @property
    def marks_above(self) -> bool:
        return self.marks not in ("bold", "capitals")

    @property
    def is_landscape(self) -> bool:
        """Large type needs long lines."""
        return self.layout in ("projector", "circles")

    @property
    def page_size(self) -> tuple[float, float]:
        """Width and height in points."""
        width, height = PAPERS[self.paper]
        return (height, width) if self.is_landscape else (width, height)


Check = tuple[Callable[[Any], Any], str]


def _one_of(choices: Sequence[str]) -> Check:
    return (lambda value: value in choices), f"{', '.join(choices[:-1])} or {choices[-1]}"


def _between(low: float, high: float, what: str, kind: Any = int | float) -> Check:
    def holds(value: Any) -> bool:
        return isinstance(value, kind) and not isinstance(value, bool) and low <= value <= high

    return holds, f"{what} from {low} to {high}"


def _matching(pattern: str, what: str) -> Check:
    return (lambda value: isinstance(value, str) and re.fullmatch(pattern, value)), what


def _are_names(value: Any) -> bool:
    return isinstance(value, str | list | tuple) and all(isinstance(name, str) for name in value)


_COLORS = ("color", "bg", "mark_color")
_SWITCH: Check = (lambda value: isinstance(value, bool)), "True or False"
_RULES: dict[str, Check] = {
    "title": _matching("(?s).*", "a string"),
    "name": (_are_names, "a string, or a list with one for each document"),
    "layout": _one_of(LAYOUTS),
    "language": _one_of(LANGUAGES),
    "paper": _one_of(tuple(PAPERS)),
    "size": _between(6, 96, "a type size in points"),
    "font": _matching(r"\w[\w -]{0,63}", "the name of one font, such as Verdana"),
    "voice": _matching(r"\w[\w :.-]{0,99}", "the name of a voice, such as en-US-JennyNeural"),
    "doubt_threshold": _between(0, 1, "a probability"),
    "tempo": _between(20, 300, "a number of beats a minute"),
    "width": _between(20, 10_000, "a whole number of columns", int),
    **dict.fromkeys(_COLORS, _matching("#(?:[0-9a-fA-F]{3}){1,2}", "a hex colour, such as #1d5fa8")),
}


def check_options(options: Mapping[str, Any] | None, style: str, n_documents: int = 1) -> Options:
    """An option that is None takes its default."""
    check_style(style)
    if not isinstance(options, Mapping | None):
        raise ChantError(f"Options must be a dict, not {type(options).__name__}.")
    given = {key: value for key, value in (options or {}).items() if value is not None}
    if isinstance(given.get("paper"), str):
        given["paper"] = given["paper"].capitalize()
    is_mark, marks = _one_of(MARKS[style])
    rules = {**_RULES, "marks": (is_mark, f"{marks} in the {style} style")}
    for key, value in given.items():
        if key not in Options._fields:
            near = get_close_matches(str(key), Options._fields, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"The options are {', '.join(Options._fields)}."
            raise ChantError(f"Unknown option {key!r}. {hint}")
        holds, wanted = rules.get(key, _SWITCH)
        if not holds(value):
            raise ChantError(f"The option {key!r} must be {wanted}, not {value!r}.")

    names = given.get("name", "")
    given["name"] = [names] * n_documents if isinstance(names, str) else names
    if len(given["name"]) != n_documents:
        raise ChantError(f"The option 'name' lists {len(names)} for {n_documents} documents. Give one each.")
    for key in _COLORS:
        if len(given.get(key, "")) == len("#rgb"):
            given[key] = re.sub(r"(\w)", r"\1\1", given[key])
    if "bg" in given:
        red, green, blue = bytes.fromhex(given["bg"][1:])
        is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 128
        given = {"color": PAPER if is_dark else INK, "mark_color": "#ff9d8a" if is_dark else "", **given}
    if given.get("layout") == "projector":
        given.setdefault("size", 32)
    if style == "chant" and given.get("layout") in ("pauses", "arrows"):
        raise ChantError(f"The layout {given['layout']!r} is for readings. Use the reading style.")
    return Options(**{"marks": MARKS[style][0], "tones": style == "reading", **given})
