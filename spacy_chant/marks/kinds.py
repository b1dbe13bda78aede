"""Each kind of mark, declared once. The Doc, the notation, pins and the page's API all follow these rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Literal, get_args

from ..errors import ChantError

Style = Literal["chant", "reading"]
STYLES: tuple[Style, ...] = get_args(Style)

UNSTRESSED, PHRASE_STRESS, SENTENCE_STRESS = 1, 3, 4  # and 2 is word stress
FALL, RISE, FALL_RISE = 1, 2, 3
MAX_RESTS = 64

# Notes are values that only some words hold.
ALTERNATIVES, GUESSED, UNPINNED = "chant_readings", "syllables_guessed", "phrase_boundary_unpinned"
DOUBT, NUCLEUS_REASON, TONE_REASON = "reading_doubt", "nucleus_reason", "tone_reason"


@dataclass(frozen=True, eq=False)
class Kind:
    name: str  # in pins
    style: Style
    unit: Literal["word", "syllable"]
    values: Sequence[Any]  # from the lowest, which means no mark
    signs: dict[int, str]  # in the notation: before a syllable, or after a word
    extension: str  # on tokens
    merge: Callable[[Any], Any]  # the value of a token that holds several
    by_syllable: str | None = None  # the extension with a value for each of a token's syllables
    probability: str | None = None  # the extension with the mark's probability
    notes: tuple[str, ...] = ()  # those that go when this mark is set again
    names: tuple[Any, ...] = ()  # what a token shows for each value, if not the value

    @property
    def extensions(self) -> list[str]:
        return [name for name in (self.extension, self.by_syllable, self.probability) if name]


BEAT = Kind(
    "beat", "chant", "syllable", (False, True), {1: "*"}, "chant_stress", max,
    by_syllable="syllable_beats", probability="chant_prob", notes=(ALTERNATIVES,),
)  # fmt: skip
RESTS = Kind("rests", "chant", "word", range(MAX_RESTS + 1), {1: " (clap)"}, "chant_rests", sum)
BOUNDARY = Kind(
    "boundary", "reading", "word", (False, True), {1: " /"}, "phrase_boundary", itemgetter(-1),
    probability="phrase_boundary_prob", notes=(UNPINNED,),
)  # fmt: skip
LEVEL = Kind(
    "level", "reading", "syllable", (1, 2, 3, 4), {1: "~", 2: "+", 3: "^", 4: "^^"}, "stress_level", max,
    by_syllable="syllable_levels", notes=(DOUBT, NUCLEUS_REASON),
)  # fmt: skip
TONE = Kind(
    "tone", "reading", "syllable", range(4), {FALL: "↘", RISE: "↗", FALL_RISE: "↘↗"}, "tone", itemgetter(-1),
    notes=(TONE_REASON,), names=(None, "fall", "rise", "fall-rise"),
)  # fmt: skip

KINDS = {kind.name: kind for kind in (BEAT, RESTS, BOUNDARY, LEVEL, TONE)}


def check_style(style: str) -> None:
    if style not in STYLES:
        raise ChantError(f"Unknown style {style!r}. Use chant or reading.")


def kinds_of(style: str) -> list[Kind]:
    check_style(style)
    return [kind for kind in KINDS.values() if kind.style == style]
