"""The learners' and the native speakers' recordings, and which of them are held out."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from spacy.language import Language

from spacy_chant.listening.samples import samples_of
from spacy_chant.pipeline.loading import load

ADULT = 16  # years


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    speaker: str
    held_out: bool  # from every choice of a feature or a threshold
    is_child: bool = False
    fluency: tuple[float, ...] = ()  # each expert's
    prosody: tuple[float, ...] = ()

    @property
    def samples(self) -> np.ndarray:
        return samples_of(self.path)


@cache
def pipeline() -> Language:
    return load()


def learners(folder: Path) -> list[Clip]:
    """Every fourth speaker is held out. The texts are in capitals, with no punctuation."""
    rows = _rows(folder / "learners.tsv")
    held_out = set(sorted({row["speaker"] for row in rows})[::4])
    return [
        Clip(
            folder / "learners" / row["clip"],
            row["text"].capitalize().replace(" i ", " I ").replace(" i'", " I'") + ".",
            row["speaker"],
            row["speaker"] in held_out,
            int(row["age"]) < ADULT,
            *(tuple(map(float, row[score].split(","))) for score in ("fluency", "prosody")),
        )
        for row in rows
    ]


def natives(folder: Path) -> list[Clip]:
    """The two readers alternate, and half of each one's clips are held out."""
    return [
        Clip(folder / "natives" / row["clip"], row["text"], row["clip"][:3], index % 4 >= 2)
        for index, row in enumerate(_rows(folder / "natives.tsv"))
    ]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
