"""The texts that are timed. No model learned from the chants or the audiobook sentences."""

import re
from itertools import cycle
from pathlib import Path

from spacy_chant import strip_marks
from spacy_chant.training.helsinki import read_helsinki

ASSETS = Path(__file__).parents[1] / "assets"


def passages(corpus: str, split: str = "*") -> list[str]:
    """The project's texts without their marks."""
    files = [
        strip_marks(path.read_text(encoding="utf-8"))
        for path in sorted(ASSETS.glob(f"{corpus}/{split}/*.chant"))
    ]
    return [block.strip() for text in files for block in text.split("\n\n") if block.strip()]


def prose(public: Path) -> list[str]:
    """Pairs of sentences from Helsinki's audiobooks, whose vocabulary is wide; or else the reading corpus."""
    paths = [public / "helsinki" / name for name in ("test.txt", "dev.txt")]
    if not all(path.is_file() for path in paths):
        print(
            f"{public} has no Helsinki corpus, so the prose is the project's own, with its smaller vocabulary."
        )
        return passages("reading")
    said = [
        re.sub(r" (?=[,.;?!])", "", " ".join(each.words)) for path in paths for each in read_helsinki(path)
    ]
    return [" ".join(said[start : start + 2]) for start in range(0, len(said), 2)]


def up_to(texts: list[str], n_words: int) -> list[str]:
    """The first texts that hold so many words, repeated if need be."""
    taken = []
    for text in cycle(texts):
        taken.append(text)
        n_words -= len(text.split())
        if n_words <= 0:
            break
    return taken
