"""Closed sets of words. A word's sets are the bits of one integer."""

from pathlib import Path

SET: dict[str, int] = {}
"""The bit of each set."""

SETS_OF: dict[str, int] = {}
"""The bits of each listed word."""

for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
    if line and not line.startswith("#"):
        name, words = line.split(": ")
        SET[name] = 1 << len(SET)
        for word in words.split():
            SETS_OF[word] = SETS_OF.get(word, 0) | SET[name]
