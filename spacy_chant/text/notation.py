"""The notation as text: take marks out of it, and put marks into it. This module knows nothing of words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import NotationError

BEAT, REST, SLASH, PHRASE_STRESS, SENTENCE_STRESS, WEAK = "*", " (clap)", " /", "^", "^^", "~"
READING_SIGNS = (SLASH, PHRASE_STRESS, SENTENCE_STRESS)
COMMENT = "#"
SAY = re.compile(r"#\s*say\s*=(.*)")  # the comment that respells words

# Claps that open a line have no word to follow, so they stay in the text, as cues.
_OPENING_CLAPS = r"(?<![^\n\r\ufeff])(?:\w+:)?[ ]*\(clap\)(?:[ ]\(clap\))*"
_MARK = re.compile(
    rf"""
      \\(?P<literal>[\\*^~/\#(＊＾])
    | (?P<opening>{_OPENING_CLAPS})
    | (?P<comment>(?<![^\n\r\ufeff])\#[^\n\r]*(?:\r\n|[\n\r])?)
    | (?P<rest>(?<=\S)[ ]\(clap\))
    | (?P<slash>(?<=\S)[ \u00a0]/(?!\S) | (?<=[^\w\s])[ ]/ | (?<=\s)/(?:[ ]|(?!\S)))
    | (?P<prefix>[*＊~]|[\^＾]+)
    """,
    re.VERBOSE,
)
_LITERAL = re.compile(
    rf"(?P<opening>{_OPENING_CLAPS})|[\\*^~＊＾]|(?<=\s)/|(?<![^\n\r\ufeff])#|(?<=\S )\((?=clap\))"
)


class Mark(NamedTuple):
    position: int  # in the plain text
    sign: str  # one of the constants above, or a whole comment line
    line: int = 0  # in the marked text, from 1


def parse(marked: str) -> tuple[str, list[Mark]]:
    """The plain text, and its marks in order."""
    pieces, marks, done, size, line = [], [], 0, 0, 1
    for match in _MARK.finditer(marked):
        literal = match["literal"] or match["opening"] or ""
        plain = marked[done : match.start()] + literal
        pieces.append(plain)
        done, size, line = match.end(), size + len(plain), line + plain.count("\n")
        sign = {"rest": REST, "slash": SLASH}.get(match.lastgroup or "", match[0])
        if match["prefix"]:
            sign = sign.replace("＊", BEAT).replace("＾", PHRASE_STRESS)
            if len(sign) > 2:
                raise malformed(
                    line, f"{sign[:9]} is not a mark. Use ^ or ^^, or write \\^ for the character."
                )
        if not literal:
            marks.append(Mark(size, sign, line))
        line += sign.count("\n")
    return "".join([*pieces, marked[done:]]), marks


def strip_marks(marked: str) -> str:
    """The text without its marks and comments."""
    return parse(marked)[0]


def write(text: str, marks: Iterable[Mark], as_marks: Iterable[int] = ()) -> str:
    """Put marks into a text, and escape what would be mistaken for one, except at the positions `as_marks`."""
    unescaped = set(as_marks)
    found = (match.start() for match in _LITERAL.finditer(text) if not match["opening"])
    escapes = [Mark(position, "\\") for position in found if position not in unescaped]
    pieces: list[str] = []
    done = 0
    for position, sign, _ in sorted([*marks, *escapes], key=lambda mark: mark.position):
        pieces += text[done:position], sign
        done = position
    return "".join([*pieces, text[done:]])


def malformed(line: int, problem: str) -> NotationError:
    return NotationError(f"line {line}: {problem}")
