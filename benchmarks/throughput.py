"""Each component and all together, beside the usual recipe, through `nlp()` and `nlp.pipe`."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import spacy
from recipe import Recipe
from texts import ASSETS, passages, up_to
from timing import megabytes, seconds

import spacy_chant
from spacy_chant.pipeline.loading import TUNES, configure
from spacy_chant.training.corpus import read_corpus

ALL = ["chant_stress", "chant_constraint", "phrase_boundary", "stress_level"]
PIPELINES = {
    "chant_stress": ALL[:1],
    "+ chant_constraint": ALL[:2],
    "phrase_boundary": ALL[2:3],
    "stress_level": ALL[3:],
    "all four": ALL,
    "all six": [*ALL, *TUNES],
    "four, with the encoder": ALL,
    "six, with the encoder": [*ALL, *TUNES],
}
ROUNDS = 5


def systems() -> dict[str, Any]:
    gold = read_corpus(spacy_chant.load(), [ASSETS / "chants" / "train" / "grammar.chant"])
    built: dict[str, Any] = {"recipe": Recipe(passage.doc for passage in gold)}
    for label, names in PIPELINES.items():
        built[label] = nlp = spacy.blank("en")
        for name in names:
            nlp.add_pipe(name)
        configure(nlp, encoder=label.endswith("encoder"))
    for system in built.values():
        system("Load every model, Zorblax.\nThank you.")
    return built


def piped(system: Any, texts: list[str]) -> Callable[[], object]:
    return partial(deque, system.pipe([system.make_doc(text) for text in texts]), 0)


def called(system: Any, texts: list[str]) -> Callable[[], object]:
    return partial(deque, map(system, [system.make_doc(text) for text in texts]), 0)


def from_raw_text(system: Any, texts: list[str]) -> Callable[[], object]:
    return partial(deque, system.pipe(texts), 0)


def measure(prose: list[str]) -> list[list[str]]:
    """A row for each workload. Systems take turns, and each keeps its best round."""
    chants, built = passages("chants", "test"), systems()
    short, book = up_to(prose, 50_000), ["\n\n".join(up_to(prose, 150_000))]
    workloads = [
        ("`nlp.pipe`, chants", piped, chants, ROUNDS),
        ("`nlp.pipe`, short prose", piped, short, 3),
        ("One Doc of 150,000 words", called, book, 2),
        ("`nlp.pipe`, short prose, from raw text", from_raw_text, short, 3),
        ("`nlp()`, one line", called, [chant.splitlines()[0] for chant in chants], ROUNDS),
        ("`nlp()`, a four-line chant", called, [chant for chant in chants if chant.count("\n") == 3], ROUNDS),
    ]
    rows = [["", *built]]
    for label, prepare, texts, rounds in workloads:
        times = [[seconds(prepare(system, texts)) for system in built.values()] for _ in range(rounds)]
        best = list(map(min, zip(*times)))
        if label.startswith("`nlp()`"):
            cells = [f"{time / len(texts) * 1e3:.2f} ms" for time in best]
        else:
            n_tokens = sum(len(built["recipe"].make_doc(text)) for text in texts)
            cells = [f"{time / n_tokens * 1e6:.1f} µs" for time in best]
        rows.append(
            [label, cells[0], *(f"{cell} ({best[0] / time:.1f}×)" for cell, time in zip(cells[1:], best[1:]))]
        )
    for label, prepare, texts in (("short prose", piped, short), ("150,000 words", called, book)):
        rows.append(
            [
                f"Peak memory, {label}",
                *(f"{megabytes(prepare(system, texts)):.0f} MB" for system in built.values()),
            ]
        )
    return rows
