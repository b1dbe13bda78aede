"""The pieces that every visual format draws a line from."""

import re
from typing import NamedTuple

from .schema import Word

# Kinds of piece. A HYPHEN is ours, where a beat cuts a word; an OPENER is a quote or bracket before a beat.
TEXT, BEAT, REST, STRESS, SLASH = "text", "beat", "rest", "stress", "slash"
SPEAKER, CUE, HYPHEN, OPENER, GAP = "speaker", "cue", "hyphen", "opener", "gap"
DOUBTFUL, GUESSED = "doubtful", "guessed"

Place = tuple[int | None, int | None, int | None]
"""For the interactive option: the word's start, the syllable's index, the beat's number."""

Piece = tuple[str, str, int, str, Place | None]
"""Kind, text, value (a count in the bar or a stress level), flags, place. Bare tuples are made five times
faster than named ones, and equal pieces recur so often that a format can draw each only once."""

_BLANKS = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029\ufeff]")
# Controls, overrides of writing direction, and what XML or UTF-8 can't hold.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CLOSING = re.compile(r"""(?:[.,!?;:…)\]}"'”’»、。！？，．：；）」–—-]| (?=[!?;:,.…]|[–—-]+ ))*""")


class Parts(NamedTuple):
    """A line: what stands before the speech (a speaker, a number), the speech, and what follows (a gloss)."""

    head: list[Piece]
    body: list[Piece]
    tail: list[Piece]
    text: str = ""
    runs_on: bool = False  # it was typed on the same line as the one before


def piece(kind: str, text: str, value: int = 0, flags: str = "") -> Piece:
    return kind, text, value, flags, None


def harmless(text: str) -> str:
    """The text on one line, and with nothing that a terminal or a parser would act on. Offsets hold."""
    return _HARMFUL.sub("\ufffd", _BLANKS.sub(" ", text))


def punctuation_end(text: str, word: Word, limit: int) -> int:
    """Where the punctuation that closes a word ends: the place for a rest or a slash."""
    match = _CLOSING.match(text, word["end"], limit)
    return match.end() if match else word["end"]
