"""Units: the stretches between spaces and dashes. Labels point at them, whatever splits the words."""

import re

import numpy as np
from numpy.typing import ArrayLike

SPEAKER = r"^[A-Z]:(?= )"
UNIT = re.compile(rf"{SPEAKER}|((?:(?!--)[^\s—–]|(?<=\d)–(?=\d))+)(?:—|–|--+)?", re.MULTILINE)
STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def unit_spans(text: str) -> np.ndarray:
    """[units, 2]: the start and end of each unit that holds a letter or digit, with its punctuation."""
    spans = [found.span() for found in UNIT.finditer(text) if found[1] and re.search(r"\w", found[1])]
    return np.array(spans, np.intp).reshape(-1, 2)


def unit_at(spans: np.ndarray, offsets: ArrayLike) -> np.ndarray:
    """The unit that each character is in, or else the one before it."""
    return np.maximum(spans[:, 0].searchsorted(np.array(offsets, np.intp), "right") - 1, 0)


def flag_units(spans: np.ndarray, offsets: ArrayLike, slashes: bool = False) -> np.ndarray:
    """[units]: which have one of these marks. A slash belongs to the character before its offset."""
    flags = np.zeros(len(spans), bool)
    flags[unit_at(spans, np.array(offsets, np.intp) - slashes)] = True
    return flags
