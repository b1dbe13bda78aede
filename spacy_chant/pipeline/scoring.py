"""Compare predicted marks with gold ones, word by word. Counts are kept for each text, for bootstrap intervals."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..marks.batch import Batch, batch_of
from ..marks.from_doc import has_marks, read_marks, read_values
from ..marks.kinds import BEAT, BOUNDARY, FALL, KINDS, LEVEL, PHRASE_STRESS, RESTS, SENTENCE_STRESS, TONE
from ..marks.marks import Marks
from ..prosody.speech_rules import as_spoken
from ..text.signs import PAUSE
from ..text.word_stress import is_content

Counts = dict[str, tuple[int, int, int]]
"""For each measure: how many marks are right, how many were predicted, and how many are in the gold."""


def marked_sentences(batch: Batch) -> np.ndarray:
    """[words] Which have gold reading marks. In a Doc that has nuclei, a sentence with none is unmarked."""
    analysis = batch.analysis
    is_nucleus = analysis.syllables.max(read_values(batch, LEVEL)) >= PHRASE_STRESS
    return np.where(
        analysis.passages.any(is_nucleus), analysis.sentences.any(is_nucleus), has_marks(batch, BOUNDARY)
    )


class Comparison:
    """One text's predicted and gold marks."""

    def __init__(self, predicted: Doc, gold: Doc) -> None:
        self.predicted = read_marks(batch_of([predicted]), KINDS.values())
        batch = batch_of([gold])
        self.gold, self.is_marked = as_spoken(read_marks(batch, KINDS.values())), marked_sentences(batch)

    def _count(self, marks_of: Callable[[Marks], np.ndarray], at: Any = slice(None)) -> tuple[int, int, int]:
        predicted, gold = marks_of(self.predicted)[at], marks_of(self.gold)[at]
        return int(np.minimum(predicted, gold).sum()), int(predicted.sum()), int(gold.sum())

    def beats(self) -> Counts:
        if not self.gold[BEAT].any():
            return {}
        beat = self._count(lambda marks: marks.by_word(BEAT))
        return {
            "beat": beat,
            "rest": self._count(lambda marks: marks[RESTS]),
            "chant": (int(len(set(beat)) == 1), 1, 1),
        }

    def boundaries(self) -> Counts:
        analysis = self.gold.analysis
        inside = self.is_marked & (analysis.sentences.after > 0)
        bare = inside & (analysis.gap & PAUSE == 0)
        places = {"boundary_all": self.is_marked, "boundary": inside, "boundary_unpunctuated": bare}
        return {
            name: self._count(lambda marks: marks[BOUNDARY], at)
            for name, at in places.items()
            if self.is_marked.any()
        }

    def stress(self) -> Counts:
        def is_main(marks: Marks) -> np.ndarray:
            return marks.by_word(LEVEL) == SENTENCE_STRESS

        if not (self.gold[LEVEL] >= PHRASE_STRESS).any():
            return {}
        # The sentences that the rule "stress the last content word" gets wrong.
        sentences = self.gold.analysis.sentences
        is_early = sentences.spread(~is_main(self.gold)[sentences.argmax(is_content(self.gold.analysis))])
        return {
            "phrase_stress": self._count(lambda marks: marks.by_word(LEVEL) >= PHRASE_STRESS, self.is_marked),
            "sentence_stress": self._count(is_main, self.is_marked),
            "early_stress": self._count(is_main, self.is_marked & is_early),
        }

    def tones(self) -> Counts:
        """On the nuclei that both have, so that a wrong nucleus isn't counted again."""
        predicted, gold = self.predicted.by_word(TONE), self.gold.by_word(TONE)
        shared = (predicted > 0) & (gold > 0)
        if not shared.any():
            return {}
        is_right, size = shared & (predicted == gold), int(shared.sum())
        rising = [
            int((flags & (tones > FALL)).sum())
            for flags, tones in ((is_right, gold), (shared, predicted), (shared, gold))
        ]
        return {"tone": (int(is_right.sum()), size, size), "rising_tone": (rising[0], rising[1], rising[2])}

    def counts(self) -> Counts:
        """Every measure that the gold has marks for."""
        return self.beats() | self.boundaries() | self.stress() | self.tones()


def summarise(counts: Iterable[Counts]) -> dict[str, float]:
    """Precision, recall and F for each measure; for whole chants and for tones, the share that is right."""
    totals: dict[str, np.ndarray] = {}
    for text in counts:
        for name, values in text.items():
            totals[name] = totals.get(name, 0) + np.array(values)
    scores = {}
    for name, (right, predicted, gold) in totals.items():
        if name in ("chant", "tone"):
            scores[f"{name}_acc"] = float(right / gold)
        elif predicted + gold:
            scores[f"{name}_p"] = float(right / max(predicted, 1))
            scores[f"{name}_r"] = float(right / max(gold, 1))
            scores[f"{name}_f"] = float(2 * right / (predicted + gold))
    return scores


def _score(count: Callable[[Comparison], Counts], examples: Iterable[Example], *names: str) -> dict[str, Any]:
    """spaCy wants every score named, as None where there was no gold."""
    return dict.fromkeys(names) | summarise(
        count(Comparison(example.predicted, example.reference)) for example in examples
    )


def score_beats(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(Comparison.beats, examples, "beat_p", "beat_r", "beat_f", "chant_acc", "rest_f")


def score_boundaries(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(Comparison.boundaries, examples, "boundary_f", "boundary_all_f", "boundary_unpunctuated_f")


def score_stress(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(Comparison.stress, examples, "phrase_stress_f", "sentence_stress_f", "early_stress_f")


def score_tones(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return _score(Comparison.tones, examples, "tone_acc", "rising_tone_f")
