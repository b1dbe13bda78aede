"""The Helsinki Prosody Corpus: LibriTTS sentences, with prominence and boundaries taken from the audio."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from spacy_chant.errors import ChantError

LABELS = {"0": 0, "1": 1, "2": 2, "NA": None}
REAL = re.compile(r"\d+(\.\d+)?")


@dataclass(frozen=True)
class Utterance:
    name: str
    speaker: str
    words: list[str] = field(default_factory=list)
    prominence: list[int | None] = field(default_factory=list)  # 0-2; None for punctuation and unlabelled
    boundary: list[int | None] = field(default_factory=list)
    strength: list[float | None] = field(default_factory=list)  # the real value that prominence was cut from


def read_helsinki(path: str | Path) -> list[Utterance]:
    """Read one split of the corpus, such as dev.txt."""
    if not Path(path).is_file():
        raise ChantError(f"{path} is missing. Fetch it with `spacy project assets`.")
    utterances: list[Utterance] = []
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
        match line.split():
            case []:
                pass
            case ["<file>", name]:
                utterances.append(Utterance(name.removesuffix(".txt"), speaker=name.split("_")[0]))
            case [word, prominence, boundary, strength, *_] if (
                utterances
                and {prominence, boundary} <= LABELS.keys()
                and (prominence == "NA" or REAL.fullmatch(strength))
            ):
                # The corpus labels a few commas and full stops by accident.
                spoken = any(character.isalnum() for character in word)
                utterances[-1].words.append(word)
                utterances[-1].prominence.append(LABELS[prominence] if spoken else None)
                utterances[-1].boundary.append(LABELS[boundary] if spoken else None)
                utterances[-1].strength.append(float(strength) if spoken and prominence != "NA" else None)
            case _:
                raise ChantError(
                    f"{path}, line {number}: expected `<file> NAME`, or after it a word, "
                    "its prominence and its boundary (0, 1, 2 or NA), and its prominence as a real number."
                )
    return utterances
