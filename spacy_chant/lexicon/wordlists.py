"""The word lists in data/: columns divided by tabs, and # before a comment line."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def rows(name: str) -> list[list[str]]:
    lines = (DATA / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("# ")]


@cache
def mapping(name: str) -> dict[str, str]:
    """A list's first column, mapped to its second."""
    return {row[0]: row[1] for row in rows(name)}


@cache
def word_class(name: str) -> tuple[str, ...]:
    """The members of one class in classes.tsv."""
    return tuple(mapping("classes")[name].split())
