"""Docs with the probabilities that the reading CRF learns, and how much each corpus counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_chant.pipeline.component import batches
from spacy_chant.text.analysis import analyse

from .curriculum import original_passages, targets_of
from .documents import Documents, checksum
from .label_store import read_labels
from .labelling import Excerpt
from .soft_labels import read_soft, soft_by_checksum
from .targets import over_words, probabilities_of

# Real text seldom shows the exceptions, so they count for more.
WEIGHTS = {"real": 1.0, "pool": 0.4, "exceptions": 2.5, "reading": 1.5, "noun_phrases": 0.7, "stories": 3.0}

Labelled = tuple[Excerpt, np.ndarray]  # with [units, 5] probabilities


def soft_docs(nlp: Language, labelled: Sequence[Labelled], corpus: str) -> Iterator[Doc]:
    remaining = iter(labelled)
    for docs in batches(nlp.make_doc(passage.text) for passage, _ in labelled):
        analysis = analyse(docs)
        starts = analysis.start - analysis.tokens.doc_start[analysis.doc]
        by_doc = np.split(starts, analysis.doc.searchsorted(np.arange(1, len(docs))))
        for doc, own, (passage, values) in zip(docs, by_doc, remaining):
            if len(own):
                probabilities = over_words(passage.text, values, own).astype(np.float16)
                weight = WEIGHTS.get(passage.kind, WEIGHTS[corpus])
                doc._.reading_soft_labels = {"probabilities": probabilities, "weight": weight}
                yield doc


def as_labelled(passages: Iterable[Excerpt]) -> list[Labelled]:
    return [(passage, targets_of(passage)) for passage in passages]


def completed(corpora: Path) -> list[Labelled]:
    """The passages of assets/reading, with the teacher's word, if any, on what their labels leave unknown."""
    path = corpora / "real" / "teacher" / "reading-train.npz"
    guesses = soft_by_checksum(path) if path.is_file() else {}
    return [
        (
            passage,
            np.where(np.isnan(known), probabilities_of(guesses.get(checksum(passage.text), known)), known),
        )
        for passage, known in as_labelled(original_passages(corpora, "train", ["reading"]))
    ]


def unlabelled_pool(store: Path, documents: Documents) -> list[Labelled]:
    """The teacher's passages, less those that overlap one with a label of its own."""
    taken = defaultdict(list)
    for gold in read_labels(store / "train.tsv", documents):
        taken[gold.source].append((gold.start, gold.start + len(gold.text)))

    def is_free(passage: Excerpt) -> bool:
        last = passage.start + len(passage.text)
        return all(end <= passage.start or start >= last for start, end in taken[passage.source])

    pool = read_soft(store / "teacher" / "pool.npz", documents)
    return [(passage, probabilities_of(log_odds)) for passage, log_odds in pool if is_free(passage)]
