"""Where sentences end, from punctuation, layout and capitals."""

import numpy as np

from ..crf import Columns, Sequences, running_sum
from .signs import (
    BRACKET,
    BULLET,
    CELL,
    CLOSING_QUOTE,
    COLON,
    COMMA,
    ELLIPSIS,
    FINAL,
    NEWLINE,
    PAUSE,
    ROW,
    STANZA,
    STOP,
    TURN,
)
from .spelling import CAPITALISED, DOTTED, LOWER, PRONOUN_I
from .tagger import TAG
from .tokens import Tokens
from .word_sets import SET

HEADING_WORDS = 6
ITEM_WORDS = 3  # in a line of a list, or twice as many after a colon


def following(values: np.ndarray, distance: int = 1) -> np.ndarray:
    """[n] The value `distance` places on, or 0 past the end."""
    shifted = np.zeros(len(values), values.dtype)
    shifted[:-distance] = values[distance:]
    return shifted


def preceding(values: np.ndarray, distance: int = 1) -> np.ndarray:
    """[n] The value `distance` places back, or 0 before the start."""
    shifted = np.zeros(len(values), values.dtype)
    shifted[distance:] = values[:-distance]
    return shifted


def _has_own_capital(words: Columns) -> np.ndarray:
    """[words] Capitalised, though no name."""
    return (words["kind"] == ord("A")) & (words["shape"] & CAPITALISED > 0)


def punctuated_ends(words: Columns, gap: np.ndarray, stanzas: Sequences) -> np.ndarray:
    """[words] Whether its punctuation, or the next capital, says that a word ends a sentence.

    gap: the signs after each word.
    """
    shape, sets = words["shape"], words["sets"]
    next_shape = following(shape)
    capital_next = following(_has_own_capital(words))
    opener_next = capital_next & following(sets & SET["opener"] > 0)
    is_final = gap & FINAL > 0
    ends = is_final.copy()

    # "Wait!" said Ana. "Wait!" the old man said. But: "Wait!" Ana said nothing.
    enclosed = is_final & (gap & (CLOSING_QUOTE | BRACKET) > 0)
    if enclosed.any():
        reports = (sets & SET["reporting"] > 0) & (gap & (PAUSE | STANZA) > 0)
        open_gap = gap & (PAUSE | STANZA) == 0
        reported = following(open_gap & following(reports | (open_gap & following(reports))))
        goes_on = (next_shape & LOWER > 0) | reported
        ends &= ~(enclosed & goes_on & (gap & STOP == 0))

    # The dot of an initial or an abbreviation ends a sentence only before a word like "The".
    is_initial = (words["length"] == 1) & (shape & CAPITALISED > 0) & (gap & PAUSE == STOP)
    ends &= ~(is_initial & following((words["kind"] == ord("P")) | is_initial) & (words["host"] != PRONOUN_I))
    verb_next = (
        capital_next & following(words["usual"] > TAG["NNPS"] + 1) & (words["usual"] != TAG["NNP"] + 1)
    )
    opener_next |= verb_next & (shape & DOTTED > 0)
    ends |= opener_next & (gap & COMMA == 0) & ((shape & DOTTED > 0) | (gap & (ELLIPSIS | NEWLINE) > 0))

    # With no full stops to go by, capitals are all there is.
    is_bare = (stanzas.sum(is_final) == 0) & (2 * stanzas.sum(shape & LOWER > 0) > stanzas.lengths)
    unpunctuated = stanzas.spread(is_bare) & (gap & COMMA == 0)
    ends |= unpunctuated & (capital_next | ((gap & NEWLINE > 0) & (next_shape & LOWER == 0)))
    return ends


def layout_ends(words: Columns, gap: np.ndarray, stanzas: Sequences) -> np.ndarray:
    """[words] The ends of turns, list items, headings and stanzas, which end a sentence whatever a parser says."""
    ends = gap & (STANZA | TURN | BULLET | ROW) > 0
    # A heading can stand right above its paragraph. A hard-wrapped first line would be longer.
    breaks_off = gap & (PAUSE | NEWLINE) == NEWLINE
    if breaks_off.any():
        is_heading = breaks_off & (stanzas.before < HEADING_WORDS) & (words["shape"] & LOWER == 0)
        ends |= is_heading & following(_has_own_capital(words))
    return ends


def listed_ends(words: Columns, gap: np.ndarray, stanzas: Sequences) -> np.ndarray:
    """[words] The ends of a table's cells, and of the short lines of a list. Hard-wrapped lines are longer."""
    ends = gap & CELL > 0
    breaks_off = gap & (PAUSE | NEWLINE | STANZA) == NEWLINE
    if breaks_off.any():
        lines = Sequences.from_lasts(gap & (NEWLINE | STANZA) > 0)
        introduced = stanzas.count_before(gap & (COLON | NEWLINE) == COLON | NEWLINE) > 0
        longest = stanzas.spread(stanzas.max(lines.spread(lines.lengths)))
        is_bare = (longest <= ITEM_WORDS) & ~stanzas.any(gap & PAUSE > 0)
        introduced &= ~stanzas.any(introduced & (gap & PAUSE > 0) & (gap & (NEWLINE | STANZA) == NEWLINE))
        is_item = is_bare | (introduced & (lines.spread(lines.lengths) <= 2 * ITEM_WORDS))
        ends |= breaks_off & is_item & (words["usual"] <= TAG["FW"] + 1)
    return ends


def host_sentence_ends(ends: np.ndarray, tokens: Tokens, first_token: np.ndarray) -> np.ndarray:
    """[words] `ends`, replaced in each Doc that has sentences of its own."""
    is_set = tokens.sentence_start != 0
    is_set[tokens.docs.starts] = False
    if not is_set.any():
        return ends
    opens = tokens.sentence_start == 1
    opens[tokens.docs.starts] = True
    sentence = running_sum(opens).take(first_token)
    has_own = tokens.docs.spread(tokens.docs.sum(is_set) > 0).take(first_token)
    return np.where(has_own, sentence != following(sentence), ends)
