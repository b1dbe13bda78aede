"""Read a Universal Dependencies treebank."""

from pathlib import Path
from typing import NamedTuple

from ..text.tagger import TAG


class TaggedWord(NamedTuple):
    text: str
    lemma: str
    tag: str


def read_treebank(path: Path) -> list[list[TaggedWord]]:
    """The sentences of a CoNLL-U file, in its own tokens."""
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line.split("\t")[0].isdigit()]
        sentences.append([TaggedWord(row[1], row[2], row[4] if row[4] in TAG else "GW") for row in rows])
    return sentences
