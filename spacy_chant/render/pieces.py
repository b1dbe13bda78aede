"""The pieces that every visual format draws a line from."""

import re
from typing import NamedTuple

from .schema import Word

# Kinds of piece. A HYPHEN is ours, where a beat cuts a word. A CIRCLE is a syllable under one to colour.
TEXT, BEAT, REST, STRESS, SLASH, TONE, CIRCLE = "text", "beat", "rest", "stress", "slash", "tone", "circle"
SPEAKER, CUE, HYPHEN, GAP = "speaker", "cue", "hyphen", "gap"
# These show no text where they stand. A LEAD goes before what joins the next beat's cell: a quote, or the start of
# its word. IPA and PITCH go before what they are drawn under or over, and a LINK before the space that it ties.
# A PAD has a word and its IPA, with a tab between them, and makes up the width that the word lacks.
LEAD, IPA, PITCH, LINK, PAD = UNWRITTEN = "lead", "ipa", "pitch", "link", "pad"
DOUBTFUL, GUESSED = "doubtful", "guessed"
TIE = "‿"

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
