"""The text that the teacher labels: the training documents, cut into passages."""

import re
from collections.abc import Iterator
from pathlib import Path

from .documents import Documents, read_manifest
from .label_store import read_labels
from .labelling import Excerpt

SENTENCE_END = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\bMs)(?<!\b[A-Z])[.?!]+[”\"’']?(?= [“\"‘']?[A-Z]|$)"
)
MARKUP = re.compile(r"[*^~|\\#_<>\[\]]| / ")
USUAL_WORDS, QUOTED_WORDS, MOST_WORDS = 70, 130, 220
ECHO_WORDS = 8


def passage_spans(text: str) -> Iterator[tuple[int, int]]:
    """Runs of whole sentences, which end outside quotations where they can."""
    start = 0
    for end in (found.end() for found in SENTENCE_END.finditer(text)):
        run = text[start:end]
        closed = run.count("“") <= run.count("”") and run.count('"') % 2 == 0
        if len(run.split()) >= (USUAL_WORDS if closed else QUOTED_WORDS) or end == len(text):
            if len(run.split()) <= MOST_WORDS and re.search(r"\w", run) and not MARKUP.search(run):
                yield start, end
            start = end + 1


def _word_runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return set(zip(*(words[shift:] for shift in range(ECHO_WORDS))))


def pool_passages(store: Path, documents: Documents) -> list[Excerpt]:
    """Their kind is their corpus. Some stories are retold, so any that echo a dev or test passage stay out."""
    held_out = [one for split in ("dev", "test") for one in read_labels(store / f"{split}.tsv", documents)]
    echoes = set().union(*(_word_runs(passage.text) for passage in held_out))
    sources = [source for source, listing in read_manifest(store).items() if listing.split == "train"]
    sources += [f"{corpus}/{name}" for corpus in ("ud-ewt", "helsinki") for name in documents.parts(corpus)]
    return [
        Excerpt(source, source.partition("/")[0], text[start:end], (), start)
        for source, text in zip(sources, map(documents.text, sources))
        for start, end in passage_spans(text)
        if echoes.isdisjoint(_word_runs(text[start:end]))
    ]
