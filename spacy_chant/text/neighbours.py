"""Read each word with its neighbours: a date, a unit, a sign, a letter that looks like the article."""

import numpy as np

from ..lexicon.contexts import (
    AFTER_NAME,
    ALWAYS,
    CLOSE,
    EDGE,
    LIKE_A_LETTER,
    NEAR_NUMBER,
    OPEN,
    SPELLED,
    as_seen,
    saying_in,
)
from .items import Items
from .signs import DOC_END, OTHER
from .spelling import CAPITALISED, DIGIT, LOWER, UPPER
from .stream import Stream
from .tagger import TAG, TAGS
from .word_sets import SET

REACH = 7  # items on each side that a pattern can see
_NEAR = np.array([[-4], [-3], [-2], [-1], [1], [2]])
_BEFORE, _AFTER = 3, 4  # the rows of the nearest two
# By a word's usual tag, from 1, with 0 for an unknown word.
_CAN_FOLLOW_ARTICLE = np.array([True, *(TAG[tag] <= TAG["FW"] and tag != "VBZ" for tag in TAGS)])


def read_in_context(stream: Stream, items: Items) -> Stream:
    wanted = items.table.column("occasions").take(stream.row)
    at = wanted.nonzero()[0]
    if not len(at):
        return stream
    occasions = _occasions(stream.row, at, items) & wanted.take(at)
    sayings = {
        item: saying
        for item, occasion in zip(at[occasions > 0].tolist(), occasions[occasions > 0].tolist())
        if (saying := saying_in(*_window(stream, item, items), occasion))
    }
    rows = items.in_context([(int(stream.row[item]), saying) for item, saying in sayings.items()])
    return stream.replaced([(item, item + sayings[item].takes_dot, row) for item, row in zip(sayings, rows)])


def _occasions(rows: np.ndarray, at: np.ndarray, items: Items) -> np.ndarray:
    """[len(at)] Which kinds of rule could fit each item. This spares a closer look at most."""
    near = items.table.take(rows.take(at + _NEAR, mode="clip"), ("shape", "usual", "sets", "length", "kind"))
    shape, own_shape = near["shape"], items.table.column("shape").take(rows.take(at))
    is_letter, is_joint = near["length"] == 1, near["kind"] == ord(OTHER)
    has_number = ((shape & DIGIT > 0) | (near["sets"] & SET["number"] > 0)).any(axis=0)
    stops_article = (
        is_letter[_AFTER]
        | (shape[_AFTER] & (LOWER | CAPITALISED | UPPER) == 0)
        | ~_CAN_FOLLOW_ARTICLE.take(near["usual"][_AFTER])
    )
    is_named = (near["sets"][_BEFORE] & (SET["article"] | SET["numbered"]) > 0) | (
        (own_shape != LOWER) & (shape[_BEFORE] > 0)
    )
    in_spelling = (is_letter[_BEFORE - 1] & is_joint[_BEFORE]) | (is_letter[_AFTER + 1] & is_joint[_AFTER])
    after_name = (shape[_BEFORE] & CAPITALISED > 0) & (near["usual"][_BEFORE] <= TAG["NNPS"] + 1)
    return (
        ALWAYS
        + NEAR_NUMBER * (has_number | (is_letter[_BEFORE] & is_letter[_AFTER]))
        + LIKE_A_LETTER * (stops_article | is_named)
        + SPELLED * in_spelling
        + AFTER_NAME * (after_name | (near["sets"][_BEFORE] & SET["numbered"] > 0))
    )


def _window(stream: Stream, item: int, items: Items) -> tuple[str, str]:
    """An item, and the text around it as the patterns see it. It stops at the edge of its stanza."""
    first = max(item - REACH, 0)
    rows, starts, ends = (values[first : item + REACH + 1].tolist() for values in stream)
    kinds = items.table.column("kind")
    texts = [EDGE if kinds[row] == ord(DOC_END) else as_seen(items.texts[row]) for row in rows]
    word, texts[item - first] = texts[item - first], OPEN + texts[item - first] + CLOSE
    spaced = (" " * (start > end) + text for text, start, end in zip(texts, starts, [starts[0], *ends]))
    window = EDGE * (first == 0) + "".join(spaced).replace(" \n", "\n").replace("\n ", "\n").replace(
        "\n\n", EDGE
    )
    before, _, after = window.partition(OPEN)
    before = EDGE + before.rpartition(EDGE)[2].lstrip() if EDGE in before else before
    return word, before + OPEN + "".join(after.partition(EDGE)[:2]).replace(f" {EDGE}", EDGE)
