"""The report of `spacy-chant evaluate`: each wrong word in its line, then the scores."""

from collections.abc import Iterator

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline import scoring
from ..pipeline.storage import read_boundary
from ..pipeline.to_notation import marked_words
from ..text.analysis import analyse
from ..text.levels import PHRASE_STRESS
from ..text.pins import PINS
from .corpus import Passage

MEASURES = {
    "beat": "Beats, by word",
    "rest": "Rests",
    "boundary": "Slashes inside sentences",
    "boundary_unpunctuated": "Slashes with no punctuation",
    "phrase_stress": "Phrase stress",
    "sentence_stress": "Sentence stress",
    "early_stress": "  not on the last content word",
}


def unmarked(nlp: Language, gold: Doc) -> Doc:
    """The same text with no marks, but with its spellings."""
    doc = nlp.make_doc(gold.text)
    if PINS in gold.spans:
        doc.spans[PINS] = gold.spans[PINS].copy(doc)
    return doc


def review(nlp: Language, passages: list[Passage], show_errors: bool) -> Iterator[str]:
    counts = []
    for passage, predicted in zip(passages, nlp.pipe(unmarked(nlp, passage.doc) for passage in passages)):
        counts.append(scoring.count_all(predicted, passage.doc))
        if show_errors:
            yield from _errors(passage, predicted, counts[-1])
    scores = scoring.summarise(counts)
    yield f"{f'{len(passages)} texts':32}  Recall  Precision      F"
    for name, label in MEASURES.items():
        if f"{name}_f" in scores:
            yield f"{label:32}{scores[f'{name}_r']:8.3f}{scores[f'{name}_p']:11.3f}{scores[f'{name}_f']:7.3f}"
    if "chant_acc" in scores:
        yield f"Chants with no wrong word: {scores['chant_acc']:.3f}"


def _errors(passage: Passage, predicted: Doc, counts: scoring.Counts) -> Iterator[str]:
    gold = passage.doc
    for style, measure, marks_of in (
        ("chant", "beat", _chant_marks),
        ("reading", "boundary", _reading_marks),
    ):
        if measure not in counts:
            continue
        wrong = (marks_of(predicted) != marks_of(gold)).any(axis=0)
        analysis = analyse([gold])
        groups = analysis.lines if style == "chant" else analysis.sentences
        if style == "reading":
            wrong &= scoring.marked_sentences(gold, analysis)
        for group in groups.sum(wrong).nonzero()[0]:
            words = slice(groups.starts[group], groups.ends[group])
            names = ", ".join(analysis.text_of(word) for word in words.start + wrong[words].nonzero()[0])
            line = passage.line + gold.text.count("\n", 0, analysis.start[words.start])
            yield f"{passage.path}:{line}: {names}"
            yield f"  yours: {' '.join(marked_words(gold, style, words).split())}"
            yield f"  model: {' '.join(marked_words(predicted, style, words).split())}\n"


def _chant_marks(doc: Doc) -> np.ndarray:
    return np.array(scoring.word_beats(doc))


def _reading_marks(doc: Doc) -> np.ndarray:
    return np.array(
        [read_boundary([doc], analyse([doc])), np.maximum(scoring.word_stress(doc), PHRASE_STRESS - 1)]
    )
