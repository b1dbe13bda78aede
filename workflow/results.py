"""Scores with bootstrap intervals."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_chant.pipeline.scoring import Comparison, Counts, summarise
from spacy_chant.training.review import unmarked

from .convert import load_docs

RESAMPLES = 1000

Scores = dict[str, tuple[float, float, float]]
"""Each score, with the ends of its 95% interval."""


def count_errors(nlp: Language, gold: Sequence[Doc]) -> list[Counts]:
    """Mark each text from its raw form, and compare."""
    predicted = nlp.pipe(unmarked(nlp, doc) for doc in gold)
    return [Comparison(guess, doc).counts() for guess, doc in zip(predicted, gold)]


def with_intervals(counts: Sequence[Counts]) -> Scores:
    """Resample whole texts."""
    names = sorted({name for text in counts for name in text})
    table = np.array([[text.get(name, (0, 0, 0)) for name in names] for text in counts])  # [texts, names, 3]
    draws = np.random.RandomState(0).multinomial(len(counts), [1 / len(counts)] * len(counts), RESAMPLES)
    samples = [summarise([dict(zip(names, totals))]) for totals in np.tensordot(draws, table, 1)]
    scores = {}
    for name, value in summarise(counts).items():
        low, high = np.percentile([sample.get(name, value) for sample in samples], [2.5, 97.5])
        scores[name] = (round(value, 4), round(float(low), 4), round(float(high), 4))
    return scores


def score_test_splits(nlp: Language, corpus: Path) -> dict[str, Scores]:
    paths = sorted((corpus / "test").glob("*.spacy"))
    return {path.stem: with_intervals(count_errors(nlp, load_docs(nlp, path))) for path in paths}
