"""Compare predicted marks with gold ones, word by word. Counts are kept for each text, for bootstrap intervals."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..text.analysis import Analysis, analyse
from ..text.levels import PHRASE_STRESS, SENTENCE_STRESS, is_content
from ..text.signs import PAUSE
from .columns import has
from .storage import read_beats, read_boundary, read_levels

Counts = dict[str, tuple[int, int, int]]
"""For each measure: how many marks are right, how many were predicted, and how many are in the gold."""


def _count(predicted: np.ndarray, gold: np.ndarray) -> tuple[int, int, int]:
    return int(np.minimum(predicted, gold).sum()), int(predicted.sum()), int(gold.sum())


def word_beats(doc: Doc) -> tuple[np.ndarray, np.ndarray]:
    """[words] Whether each has a beat, and its rests."""
    analysis = analyse([doc])
    beats = read_beats([doc], analysis)
    return analysis.syllables.sum(beats.beat) > 0, beats.rests


def word_stress(doc: Doc) -> np.ndarray:
    """[words] Each word's level."""
    analysis = analyse([doc])
    return np.maximum.reduceat(read_levels([doc], analysis), analysis.syllables.starts)


def marked_sentences(doc: Doc, analysis: Analysis) -> np.ndarray:
    """[words] Which have gold reading marks. Beside sentences with a nucleus, one with none is unmarked."""
    has_nucleus = analysis.sentences.sum(word_stress(doc) >= PHRASE_STRESS) > 0
    return (
        analysis.sentences.spread(has_nucleus)
        if has_nucleus.any()
        else has([doc], analysis, "phrase_boundary")
    )


def count_beats(predicted: Doc, gold: Doc) -> Counts:
    (beat, rests), (gold_beat, gold_rests) = word_beats(predicted), word_beats(gold)
    if not gold_beat.any():
        return {}
    right = int((beat == gold_beat).all())
    return {"beat": _count(beat, gold_beat), "rest": _count(rests, gold_rests), "chant": (right, 1, 1)}


def count_boundaries(predicted: Doc, gold: Doc) -> Counts:
    boundary, analysis = read_boundary([predicted], analyse([predicted])), analyse([gold])
    gold_boundary, marked = read_boundary([gold], analysis), marked_sentences(gold, analysis)
    inside = marked & (analysis.sentences.after > 0)
    places = {
        "boundary_all": marked,
        "boundary": inside,
        "boundary_unpunctuated": inside & (analysis.gap & PAUSE == 0),
    }
    return (
        {name: _count(boundary[at], gold_boundary[at]) for name, at in places.items()} if marked.any() else {}
    )


def count_stress(predicted: Doc, gold: Doc) -> Counts:
    levels, gold_levels, analysis = word_stress(predicted), word_stress(gold), analyse([gold])
    if not (gold_levels >= PHRASE_STRESS).any():
        return {}
    sentences, marked = analysis.sentences, marked_sentences(gold, analysis)
    main, gold_main = levels == SENTENCE_STRESS, gold_levels == SENTENCE_STRESS
    # The sentences that the rule "stress the last content word" gets wrong.
    early = marked & sentences.spread(~gold_main[sentences.argmax(is_content(analysis))])
    return {
        "phrase_stress": _count(levels[marked] >= PHRASE_STRESS, gold_levels[marked] >= PHRASE_STRESS),
        "sentence_stress": _count(main[marked], gold_main[marked]),
        "early_stress": _count(main[early], gold_main[early]),
    }


def count_all(predicted: Doc, gold: Doc) -> Counts:
    """Every measure that the gold Doc has marks for."""
    if not analyse([gold]).size:
        return {}
    return count_beats(predicted, gold) | count_boundaries(predicted, gold) | count_stress(predicted, gold)


def summarise(counts: Iterable[Counts]) -> dict[str, float]:
    """Precision, recall and F for each measure; for "chant", the share of chants with no wrong word."""
    totals: dict[str, np.ndarray] = {}
    for text in counts:
        for name, values in text.items():
            totals[name] = totals.get(name, 0) + np.array(values)
    scores = {}
    for name, (right, predicted, gold) in totals.items():
        if name == "chant":
            scores["chant_acc"] = float(right / gold)
        elif predicted + gold:
            scores[f"{name}_p"], scores[f"{name}_r"] = (
                float(right / max(predicted, 1)),
                float(right / max(gold, 1)),
            )
            scores[f"{name}_f"] = float(2 * right / (predicted + gold))
    return scores


def _score(count: Callable[[Doc, Doc], Counts], examples: Iterable[Example], *names: str) -> dict[str, Any]:
    """spaCy wants every score named, as None where there was no gold."""
    return dict.fromkeys(names) | summarise(
        count(example.predicted, example.reference) for example in examples
    )


def score_beats(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(count_beats, examples, "beat_p", "beat_r", "beat_f", "chant_acc", "rest_f")


def score_boundaries(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(count_boundaries, examples, "boundary_f", "boundary_all_f", "boundary_unpunctuated_f")


def score_stress(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(count_stress, examples, "phrase_stress_f", "sentence_stress_f", "early_stress_f")
