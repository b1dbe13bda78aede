"""Abbreviations, and what is said for them."""

from functools import cache

from .wordlists import rows


@cache
def dotted_abbreviations(titles_only: bool) -> frozenset[str]:
    return frozenset(key for key, _, kind in rows("abbreviations") if kind == "title" or not titles_only)
