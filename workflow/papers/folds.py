"""Cross-validation that keeps a song, story or passage whole, and its scores."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_chant.pipeline.scoring import Comparison, Counts
from spacy_chant.text.analysis import analyse

from ..convert import load_docs
from ..results import with_intervals

Marker = Callable[[Sequence[Doc]], list[Doc]]
"""Takes gold Docs, and gives new Docs with one method's marks."""

Learner = Callable[[list[Doc]], Mapping[str, Marker]]
"""Trains some methods on gold Docs."""

Metrics = dict[str, Any]

NOT_FETCHED = {"missing": "corpus not fetched"}


def read_split(corpus: Path, split: str) -> dict[str, list[Doc]]:
    """The converted corpora of a split, in the order that `spacy train` reads them."""
    nlp = spacy.blank("en")
    return {path.stem: load_docs(nlp, path) for path in sorted((corpus / split).glob("*.spacy"))}


def groups(docs: Sequence[Doc]) -> np.ndarray:
    """[docs] The rank of each one's song, story or id among the sorted names. One with none stands alone."""
    fields = [doc._.chant_fields for doc in docs]
    names = [
        each.get("song") or each.get("story") or each.get("id") or str(at) for at, each in enumerate(fields)
    ]
    return np.unique(names, return_inverse=True)[1]


def cross_validate(learn: Learner, docs: Sequence[Doc], n_folds: int | None) -> dict[str, list[Doc]]:
    """Each method's marks for every Doc, made without its fold. With no `n_folds`, each group is a fold."""
    fold = groups(docs) % (n_folds or len(docs))
    marked: dict[str, dict[int, Doc]] = defaultdict(dict)
    for number in range(fold.max() + 1):
        print(f"Fold {number + 1} of {fold.max() + 1}", end="\r", flush=True)
        held = (fold == number).nonzero()[0].tolist()
        for name, marker in learn([doc for doc, own in zip(docs, fold) if own != number]).items():
            marked[name].update(zip(held, marker([docs[at] for at in held])))
    print()
    return {name: [found[at] for at in range(len(docs))] for name, found in marked.items()}


def score(predicted: Sequence[Doc], gold: Sequence[Doc]) -> Metrics:
    """Scores, and each group's counts. A song's verses share a tune, so they are resampled together."""
    group = groups(gold)
    counts: list[Counts] = [{} for _ in range(group.max() + 1)]
    for own, guess, doc in zip(group, predicted, gold):
        for name, found in Comparison(guess, doc).counts().items():
            counts[own][name] = tuple(np.add(counts[own].get(name, 0), found).tolist())
    return {"scores": with_intervals(counts), "counts": counts}


def table(marked: Mapping[str, Sequence[Doc]], gold: Sequence[Doc]) -> Metrics:
    """The size of a corpus, and a row of scores for each method."""
    analysis = analyse(gold)
    return {
        "texts": len(gold),
        "groups": int(groups(gold).max() + 1),
        "sentences": analysis.sentences.count,
        "words": analysis.size,
        "rows": {name: score(docs, gold) for name, docs in marked.items()},
    }
