"""Write the decisions of methods that aren't pipelines as marks, so that the same code scores every row."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from spacy.tokens import Doc

from spacy_chant.marks.batch import batch_of
from spacy_chant.marks.kinds import BEAT, BOUNDARY, Kind
from spacy_chant.marks.marks import Marks
from spacy_chant.marks.to_doc import write_marks
from spacy_chant.text.analysis import Analysis
from spacy_chant.text.signs import PAUSE

Rule = Callable[[Analysis], np.ndarray]
"""Says yes or no for each word."""


def every_word(analysis: Analysis) -> np.ndarray:
    return np.ones(analysis.size, bool)


def punctuation(analysis: Analysis) -> np.ndarray:
    return analysis.gap & PAUSE > 0


def _marked_by(kind: Kind, rule: Rule, gold: Sequence[Doc]) -> list[Doc]:
    docs = [Doc(doc.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc]) for doc in gold]
    batch = batch_of(docs)
    flags = rule(batch.analysis)
    write_marks(
        batch,
        Marks(
            batch.analysis, {kind: flags if kind.unit == "word" else batch.analysis.syllables.spread(flags)}
        ),
    )
    return docs


beats_by, slashes_by = partial(_marked_by, BEAT), partial(_marked_by, BOUNDARY)
