"""The notation as text: take signs out of it, and put signs into it. This module knows nothing of words."""

import re
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from ..errors import NotationError
from .kinds import BEAT, BOUNDARY, RESTS

BEAT_SIGN, REST_SIGN, SLASH_SIGN = BEAT.signs[1], RESTS.signs[1], BOUNDARY.signs[1]
COMMENT, SPELT_OUT, SOUNDS_GIVEN = "#", "~{", ("~{=", "~{/")

_LINE_START = r"(?<![^\n\r\ufeff])"
# Claps that open a line have no word to follow, so they stay in the text, as cues.
_OPENING_CLAPS = rf"{_LINE_START}(?:\w+:)?[ ]*\(clap\)(?:[ ]\(clap\))*"
_SOUND = r"/[^\W\d_]{1,24}/(?![\w/])"  # as in phonics: its slashes are text
_SIGN = re.compile(
    rf"""
      \\(?P<literal>[\\*^~/\#(＊＾])
    | (?P<opening>{_OPENING_CLAPS})
    | (?P<comment>{_LINE_START}\#[^\n\r]*(?:\r\n|[\n\r])?)
    | (?P<rest>(?<=\S)[ ]\(clap\))
    | (?P<slash>(?<=\S)[ \u00a0]/(?:(?!\S)|(?=\\?[(\[])) | (?<=[^\w\s])[ ](?!{_SOUND})/ | (?<=\s)/(?:[ ]|(?!\S)))
    | (?P<spelt_out>(?<=\S)~\{{(?:[=/][^{{}}\n\r]+|[^{{}}\s]+)\}})
    | (?P<prefix>[*＊~]|[\^＾]+) (?P<tone>(?<=[\^＾])(?:↘\ufe0f?↗|[↘↗])\ufe0f?)?
    """,
    re.VERBOSE,
)
_LITERAL = re.compile(
    rf"(?P<opening>{_OPENING_CLAPS})|[\\*^~＊＾]|(?<=\s)(?!{_SOUND})/|{_LINE_START}#|(?<=\S )\((?=clap\))"
)
_RISKY = re.compile(r"\((?=clap\))|^/")  # these are signs after a word, or after a comment line


class Sign(NamedTuple):
    position: int  # in the plain text
    text: str  # a kind's sign, a word spelt out in braces, or a whole comment line
    line: int = 0  # in the marked text, from 1


def parse(marked: str) -> tuple[str, list[Sign]]:
    """The plain text, and its signs in order."""
    pieces, signs, done, size, line = [], [], 0, 0, 1
    for match in _SIGN.finditer(marked):
        literal = match["literal"] or match["opening"] or ""
        plain = marked[done : match.start()] + literal
        pieces.append(plain)
        done, size, line = match.end(), size + len(plain), line + plain.count("\n")
        sign = {"rest": REST_SIGN, "slash": SLASH_SIGN}.get(
            match.lastgroup or "", match["prefix"] or match[0]
        )
        if match["prefix"] or match["spelt_out"]:
            sign = sign.replace("＊", "*").replace("＾", "^")
            if "^^^" in sign:
                raise malformed(
                    line, f"{sign[:9]} is not a mark. Use ^ or ^^, or write \\^ for the character."
                )
        if not literal:
            signs.append(Sign(size, sign, line))
        if match["tone"]:
            signs.append(Sign(size, match["tone"].replace("\ufe0f", ""), line))
        line += sign.count("\n")
    return "".join([*pieces, marked[done:]]), signs


def strip_marks(marked: str) -> str:
    """The text without its marks and comments."""
    return parse(marked)[0]


def write(text: str, signs: Iterable[Sign], claps_as_signs: Iterable[int] | None = ()) -> str:
    """Put signs into a text, and escape what would be mistaken for one.

    claps_as_signs: the typed claps to leave as they are, so that they read back as marks. None escapes every one.
    """
    escaped = {match.start() for match in _LITERAL.finditer(text) if not match["opening"]}
    if claps_as_signs is None:
        escaped.update(match.start() for match in _RISKY.finditer(text))
    escapes = [Sign(position, "\\") for position in escaped.difference(claps_as_signs or ())]
    pieces: list[str] = []
    done = 0
    for position, sign, _ in sorted([*signs, *escapes], key=itemgetter(0)):
        pieces += text[done:position], sign
        done = position
    return "".join([*pieces, text[done:]])


def malformed(line: int, problem: str) -> NotationError:
    return NotationError(f"line {line}: {problem}")
