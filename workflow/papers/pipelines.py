"""Train the real components from configs, and run them on gold texts."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config, load_model_from_config

from spacy_chant.marks.batch import batch_of
from spacy_chant.marks.from_doc import marks_of
from spacy_chant.marks.kinds import BEAT, BOUNDARY, RESTS, Kind
from spacy_chant.marks.marks import Pin
from spacy_chant.marks.pin_spans import add_pins
from spacy_chant.prosody.speech_rules import as_spoken
from spacy_chant.training.review import unmarked

Given = Callable[[Doc, Doc], object]
"""Adds to an unmarked Doc what a method is told beforehand. Its second argument is the gold Doc."""


def from_config(path: Path, overrides: dict[str, Any] | None = None) -> Language:
    return load_model_from_config(load_config(path, overrides or {}), auto_fill=True)


def default_of(configs: Path, *components: str) -> Language:
    """Some components of the shipped recipe."""
    return from_config(configs / "default.cfg", {"nlp.pipeline": list(components)})


def train_all(pipelines: Iterable[Language], docs: Sequence[Doc]) -> None:
    """Train each from nothing. Pipelines that begin with the same components share those weights."""
    examples = [Example(doc, doc) for doc in docs]
    models: dict[str, Any] = {}
    for nlp in pipelines:
        settings, recipe, recipes = nlp.config["initialize"]["components"], "", {}
        components: dict[str, Any] = dict(nlp.pipeline)
        for name in components:
            recipe = recipes[name] = recipe + repr((nlp.get_pipe_config(name), settings.get(name)))
        shared = [name for name in components if recipes[name] in models]
        for name in shared:
            components[name].model = models[recipes[name]]
        with nlp.select_pipes(disable=shared):
            nlp.initialize(lambda: examples)
        models |= {recipes[name]: component.model for name, component in components.items()}


def mark(nlp: Language, given: Given | None, gold: Sequence[Doc]) -> list[Doc]:
    """The pipeline's own marks for the texts of some gold Docs."""
    docs = [unmarked(nlp, doc) for doc in gold]
    if given is not None:
        for doc, reference in zip(docs, gold):
            given(doc, reference)
    return list(nlp.pipe(docs))


def _pin_words(doc: Doc, kind: Kind, values: np.ndarray) -> None:
    add_pins(
        doc, batch_of([doc]).analysis, [Pin(kind, value, word) for word, value in enumerate(values.tolist())]
    )


def give_rests(doc: Doc, gold: Doc) -> None:
    _pin_words(doc, RESTS, as_spoken(marks_of(gold, "chant"))[RESTS])


def give_rests_and_further_beats(doc: Doc, gold: Doc) -> None:
    """To a word-level method a word holds one beat, so its others must be rests for the count to come out."""
    marks = marks_of(gold, "chant")
    _pin_words(doc, RESTS, marks[RESTS] + np.maximum(marks.analysis.syllables.sum(marks[BEAT]) - 1, 0))


def give_slashes(doc: Doc, gold: Doc) -> None:
    _pin_words(doc, BOUNDARY, marks_of(gold, "reading")[BOUNDARY])
