"""Syllables, lexical stress and phones for any English word. Data is loaded at first use."""

from .abbreviations import dotted_abbreviations
from .folding import fold
from .heteronyms import variants, varying
from .pronunciation import Pronunciation, rhyme
from .reader import is_listed, pronounce

__all__ = [
    "ABBREVIATIONS",
    "TITLES",
    "Pronunciation",
    "fold",
    "is_listed",
    "pronounce",
    "rhyme",
    "variants",
    "varying",
]

ABBREVIATIONS: frozenset[str]
"""Folded abbreviations, less the final dot, whose dot belongs to the word."""
TITLES: frozenset[str]
"""The abbreviations that never end a sentence."""


def __getattr__(name: str) -> frozenset[str]:
    if name not in ("ABBREVIATIONS", "TITLES"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return dotted_abbreviations(titles_only=name == "TITLES")
