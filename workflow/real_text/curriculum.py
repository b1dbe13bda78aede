"""The labelled passages that the encoders train on, and how often they see each."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from .documents import Documents
from .label_store import read_labels
from .labelling import Excerpt
from .originals import read_originals
from .targets import gold_targets

T = TypeVar("T")


class Gold(NamedTuple):
    real: list[Excerpt]
    exceptions: list[Excerpt]
    older: list[Excerpt]
    noun_phrases: list[Excerpt]


def original_passages(
    corpora: Path, split: str, folders: Sequence[str] = ("reading", "exceptions")
) -> list[Excerpt]:
    paths = [path for folder in folders for path in sorted((corpora / folder / split).glob("*.*"))]
    return [passage for path in paths for passage in read_originals(path)]


def training_gold(corpora: Path, documents: Documents) -> Gold:
    older = original_passages(corpora, "train", ["reading"])
    return Gold(
        read_labels(corpora / "real" / "train.tsv", documents),
        original_passages(corpora, "train", ["exceptions"]),
        [passage for passage in older if passage.kind != "noun_phrases"],
        [passage for passage in older if passage.kind == "noun_phrases"],
    )


def targets_of(passage: Excerpt) -> np.ndarray:
    """[units, 5]: the mean of a passage's labellings. Those of assets/reading have no slow slashes."""
    marks_slow = not passage.source.startswith("reading/")
    return np.mean([gold_targets(passage.text, marks, marks_slow) for marks in passage.labellings], 0)


def deal(groups: Sequence[Sequence[T]], shares: Sequence[Sequence[float]], seed: int = 0) -> list[list[T]]:
    """An epoch for each row of shares, which say how many times over it holds each group.

    A group is dealt like a pack of cards, so that nothing comes twice before everything has come once.
    """
    shuffler = random.Random(seed)
    epochs: list[list[T]] = [[] for _ in shares]
    for group, column in zip(groups, zip(*shares)):
        pack, dealt = shuffler.sample(group, len(group)), 0
        for epoch, share in zip(epochs, column):
            count = round(share * len(pack))
            epoch += [pack[place % len(pack)] for place in range(dealt, dealt + count)]
            dealt += count
    return epochs
