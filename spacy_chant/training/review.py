"""The report of `spacy-chant evaluate`: each wrong word in its line, then the scores."""

from bisect import bisect
from collections.abc import Iterator

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..marks.kinds import BEAT, BOUNDARY, LEVEL, PHRASE_STRESS, RESTS, TONE, kinds_of
from ..marks.marks import Marks
from ..marks.pin_spans import keep_only_spellings
from ..marks.to_notation import excerpt
from ..pipeline.scoring import Comparison, Counts, summarise
from ..text.gaps import gap_positions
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
    keep_only_spellings(doc, gold)
    return doc


def review(nlp: Language, passages: list[Passage], show_errors: bool) -> Iterator[str]:
    counts = []
    for passage, predicted in zip(passages, nlp.pipe(unmarked(nlp, passage.doc) for passage in passages)):
        comparison = Comparison(predicted, passage.doc)
        counts.append(comparison.counts())
        if show_errors:
            yield from _errors(passage, comparison, counts[-1])
    scores = summarise(counts)
    yield f"{f'{len(passages)} texts':32}  Recall  Precision      F"
    for name, label in MEASURES.items():
        if f"{name}_f" in scores:
            yield f"{label:32}{scores[f'{name}_r']:8.3f}{scores[f'{name}_p']:11.3f}{scores[f'{name}_f']:7.3f}"
    if "tone_acc" in scores:
        yield f"Right tones, where the nucleus is right: {scores['tone_acc']:.3f}"
    if "chant_acc" in scores:
        yield f"Chants with no wrong word: {scores['chant_acc']:.3f}"


def _errors(passage: Passage, comparison: Comparison, counts: Counts) -> Iterator[str]:
    gold = comparison.gold
    predicted = comparison.predicted
    analysis = comparison.gold.analysis
    text = passage.doc.text
    line_ends = [at for at, character in enumerate(text) if character == "\n"]
    for style, measure, groups in (
        ("chant", "beat", analysis.lines),
        ("reading", "boundary", analysis.sentences),
    ):
        if measure not in counts:
            continue
        wrong = (_by_word(predicted, style) != _by_word(gold, style)).any(axis=0)
        tones = gold.by_word(TONE)
        wrong |= (style == "reading") & (tones > 0) & (tones != predicted.by_word(TONE))
        wrong &= comparison.is_marked | (style == "chant")
        for group in groups.max(wrong).nonzero()[0].tolist():
            words = groups.span(group)
            extent = analysis.start[words.start], analysis.once(gap_positions)[words.stop - 1]
            names = ", ".join(analysis.text_of(word) for word in words.start + wrong[words].nonzero()[0])
            yield f"{passage.path}:{passage.line + bisect(line_ends, extent[0])}: {names}"
            for label, marks, end in (("yours", gold, ""), ("model", predicted, "\n")):
                shown = Marks(
                    analysis,
                    {kind: marks[kind] for kind in kinds_of(style) if kind is not TONE or tones.any()},
                )
                yield f"  {label}: {' '.join(excerpt(shown, text, words, extent).split())}{end}"


def _by_word(marks: Marks, style: str) -> np.ndarray:
    if style == "chant":
        return np.array([marks.by_word(BEAT), marks[RESTS]])
    return np.array([marks[BOUNDARY], np.maximum(marks.by_word(LEVEL), PHRASE_STRESS - 1)])
