"""The shipped recipe's figures, with the built-in tagger and inside a host pipeline."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_chant.marks.batch import batch_of
from spacy_chant.marks.from_doc import read_marks, read_values
from spacy_chant.marks.kinds import BOUNDARY
from spacy_chant.pipeline.loading import COMPONENTS, configure, load
from spacy_chant.pipeline.scoring import marked_sentences
from spacy_chant.training.review import unmarked

from .baselines import punctuation, slashes_by
from .folds import NOT_FETCHED, Marker, Metrics, cross_validate, read_split, table
from .pipelines import default_of, mark, train_all

HOST = "en_core_web_sm"
FOLDS = 5
BINS = 5
SOFT_CORPORA = ("exceptions", "real", "pool")  # only the reading CRF learns from these


def _hosted(host: Language, nlp: Language, gold: Sequence[Doc]) -> list[Doc]:
    return list(nlp.pipe(host.pipe(unmarked(host, doc) for doc in gold)))


def _markers(nlp: Language, host: Language | None) -> dict[str, Marker]:
    """A host changes the tags, lemmas and sentences but not the weights, as it does for a user."""
    markers: dict[str, Marker] = {"built_in": partial(mark, nlp, None)}
    if host is not None:
        markers["host"] = partial(_hosted, host, nlp)
    rows = {name: partial(_with_encoder, nlp, marker) for name, marker in markers.items()}
    return {**rows, "crf": markers["built_in"]}


def _with_encoder(nlp: Language, marker: Marker, gold: Sequence[Doc]) -> list[Doc]:
    """The pipeline is trained with the encoder off, and used with it on."""
    configure(nlp, encoder=True)
    marked = marker(gold)
    configure(nlp, encoder=False)
    return marked


def _folded(
    nlp: Language, host: Language | None, train: dict[str, list[Doc]], name: str
) -> dict[str, list[Doc]]:
    """Cross-validate one corpus, with the others in every fold's training data."""

    def learn(docs: list[Doc]) -> dict[str, Marker]:
        train_all([nlp], [doc for corpus in (train | {name: docs}).values() for doc in corpus])
        return _markers(nlp, host)

    return cross_validate(learn, train[name], FOLDS)


def calibration(probability: np.ndarray, is_true: np.ndarray) -> Metrics:
    """What was predicted and found in equal ranges of probability, and the expected calibration error."""
    place = np.minimum(probability * BINS, BINS - 1).astype(np.intp)
    counts, predicted, found = (np.bincount(place, values, BINS) for values in (None, probability, is_true))
    return {
        "gaps": counts.tolist(),
        "predicted": (predicted / np.maximum(counts, 1)).round(4).tolist(),
        "found": (found / np.maximum(counts, 1)).round(4).tolist(),
        "error": round(float(np.abs(predicted - found).sum() / max(counts.sum(), 1)), 4),
    }


def _slash_calibration(predicted: Sequence[Doc], gold: Sequence[Doc]) -> Metrics:
    probability = read_marks(batch_of(predicted), [BOUNDARY]).probabilities[BOUNDARY]
    batch = batch_of(gold)
    inside = marked_sentences(batch) & (batch.analysis.sentences.after > 0)
    return calibration(probability[inside], read_values(batch, BOUNDARY)[inside])


def measure(pipeline: Path, corpus: Path, configs: Path) -> Metrics:
    host = spacy.load(HOST, exclude=["ner"]) if spacy.util.is_package(HOST) else None
    train, test = read_split(corpus, "train"), read_split(corpus, "test")
    markers = _markers(load(pipeline, encoder=False), host)
    marked = {name: {row: marker(docs) for row, marker in markers.items()} for name, docs in test.items()}
    for name, components in {"songs": COMPONENTS["chant"], "stories": ("phrase_boundary",)}.items():
        if name in train:
            print(f"The shipped recipe on the {name}", flush=True)
            others = {
                key: docs for key, docs in train.items() if name == "stories" or key not in SOFT_CORPORA
            }
            marked[name] = _folded(default_of(configs, *components), host, others, name)

    metrics: Metrics = {"songs": NOT_FETCHED, "stories": NOT_FETCHED}
    for name, rows in marked.items():
        gold, is_prose = (train | test)[name], name in ("reading", "stories")
        metrics[name] = table(
            rows | {"punctuation": slashes_by(punctuation, gold)} if is_prose else rows, gold
        )
        metrics[name]["rows"].setdefault("host", {"missing": f"{HOST} not installed"})
        if is_prose:
            metrics[name]["calibration"] = _slash_calibration(rows["built_in"], gold)
    return metrics
