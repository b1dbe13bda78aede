"""Write the decisions of methods that aren't pipelines as marks, so that the same code scores every row."""

from collections.abc import Callable, Sequence

import numpy as np
from spacy.tokens import Doc

from ...pipeline.storage import Beats, Boundaries, write_beats, write_boundaries
from ...text.analysis import Analysis, analyse
from ...text.signs import PAUSE
from ...text.spoken_tokens import SpokenTokens

Rule = Callable[[Analysis], np.ndarray]
"""Says yes or no for each word."""


def every_word(analysis: Analysis) -> np.ndarray:
    return np.ones(analysis.size, bool)


def punctuation(analysis: Analysis) -> np.ndarray:
    return analysis.gap & PAUSE > 0


def _bare(gold: Sequence[Doc]) -> tuple[list[Doc], Analysis]:
    docs = [Doc(doc.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc]) for doc in gold]
    return docs, analyse(docs)


def beats_by(rule: Rule, gold: Sequence[Doc]) -> list[Doc]:
    docs, analysis = _bare(gold)
    beat = analysis.syllables.spread(rule(analysis))
    probability = analysis.once(SpokenTokens).highest(beat, False)
    write_beats(docs, analysis, Beats(beat, np.zeros(analysis.size, np.intp), probability))
    return docs


def slashes_by(rule: Rule, gold: Sequence[Doc]) -> list[Doc]:
    docs, analysis = _bare(gold)
    boundary = rule(analysis)
    write_boundaries(docs, analysis, Boundaries(boundary, boundary.astype(float)))
    return docs
