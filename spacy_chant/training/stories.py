"""The children's stories of Dhamne, Raman and Rao: masked words, with seven readers' votes for a pause."""

import csv
import random
import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

from spacy_chant.errors import ChantError

# Batch 1 is kept as an outside check, so it is never opened.
BATCHES = ("annotations/Masked Dataset - Batch 2.csv", "annotations/Masked Dataset - Batch 3.csv")
FEATURES = "features/Masked Dataset - Features.csv"
MASK = re.compile(r"<[^<>]+>")

Row = dict[str, str]


@dataclass(frozen=True)
class Story:
    name: str
    text: str
    votes: list[tuple[int, int]]  # each word's end in `text`, before its punctuation, and its 0-7 votes


def read_stories(folder: str | Path) -> list[Story]:
    """Read batches 2 and 3 as running text, with a stand-in word for each mask."""
    try:
        features = {row["TokenID"]: row for row in _read_rows(Path(folder, FEATURES))}
        rows = [features[row["TokenID"]] | row for name in BATCHES for row in _read_rows(Path(folder, name))]
        return [_story(name, list(words)) for name, words in groupby(rows, lambda row: row["StoryID"])]
    except KeyError as error:
        raise ChantError(
            f"The stories in {folder} lack {error}. Fetch them again with `spacy project assets`."
        ) from error


def _read_rows(path: Path) -> list[Row]:
    if not path.is_file():
        raise ChantError(f"{path} is missing. Fetch it with `spacy project assets`.")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _story(name: str, rows: list[Row]) -> Story:
    words: list[str] = []
    votes = []
    start = 0
    for word, row, following in zip(_realign(rows), rows, [*rows[1:], None]):
        if row["GT"] != row["Annotator_Agreement"]:
            raise ChantError(
                f"The stories' votes and features disagree at token {row['TokenID']}. "
                "Fetch both again with `spacy project assets`."
            )
        if mask := MASK.search(word):
            word = word.replace(mask[0], _stand_in(mask[0], row, words[-1] if words else ""))
            word = _mend_full_stop(word, row, following)
        words.append(word)
        votes.append((start + len(_stem(word)), int(row["GT"])))
        start += len(word) + 1
    return Story(name, " ".join(words), votes)


def _stem(word: str) -> str:
    return re.sub(r"\W+$", "", word)


def _realign(rows: list[Row]) -> list[str]:
    """The masked words, with any run that slipped one row ahead of its features and votes put back.

    That happens where one mask covers a two-word name and a spare mask makes up the count further on.
    """
    words = [row["Masked_Word"].strip() for row in rows]

    def fits(word: int, row: int) -> bool:
        return not MASK.search(words[word]) and len(_stem(words[word])) == int(rows[row]["word_length"])

    for first, second in pairwise(range(1, len(rows) - 1)):
        slipped = all(fits(at, at + 1) and not fits(at, at) for at in (first, second))
        if slipped and MASK.search(words[first - 1]):
            spare = next((at for at in range(second, len(words)) if MASK.search(words[at])), None)
            if spare is not None:
                words[first : spare + 1] = words[first - 1 : spare]
    return words


def _mend_full_stop(word: str, row: Row, following: Row | None) -> str:
    """Masking added and lost a few full stops; the features were taken from the unmasked sentences."""
    starts_next = following is None or (
        following["is_capitalized"] == "TRUE" and following["sentence_position"] == "1"
    )
    if row["is_last"] == "TRUE":
        return word + "." if starts_next and word == _stem(word) else word
    return word if starts_next else word.removesuffix(".")


def _stand_in(mask: str, row: Row, previous: str) -> str:
    by_syllables = _stand_ins()[row["tag"]]
    choices = by_syllables[min(by_syllables, key=lambda count: abs(count - int(row["num_syllables"])))]
    if row["num_syllables"] == "0":
        choices = [digits for digits in choices if len(digits) == int(row["word_length"])] or choices
    if previous.lower() in ("a", "an"):
        vowel = previous.lower() == "an"
        choices = [word for word in choices if (word[0].lower() in "aeiou") == vowel] or choices
    # Seeded by what is known of the hidden word, so a word that recurs in a story keeps its stand-in.
    word = random.Random(f"{row['StoryID']} {mask.lower()} {row['word_length']}").choice(choices)
    return word.capitalize() if row["is_capitalized"] == "TRUE" else word


@cache
def _stand_ins() -> dict[str, dict[int, list[str]]]:
    table: dict[str, dict[int, list[str]]] = {}
    for line in Path(__file__).with_name("stand_ins.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            tag, syllables, *words = line.split()
            table.setdefault(tag, {})[int(syllables)] = words
    return table
