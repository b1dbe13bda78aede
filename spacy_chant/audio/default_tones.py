"""Tones for a Doc that was marked without any, so that the voice never falls back on its own wrong tunes."""

from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..marks.batch import batch_of
from ..marks.from_doc import has_marks
from ..marks.kinds import LEVEL, TONE


@cache
def _shipped() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("stress_level", config={"encoder": False})
    nlp.add_pipe("intonation")
    return nlp


def with_tones(doc: Doc, style: str) -> Doc:
    """The Doc, or a copy with tones. A chant is given the nuclei for them too."""
    batch = batch_of([doc])
    has_nuclei = has_marks(batch, LEVEL).any()
    if has_marks(batch, TONE).any() or (style == "reading" and not has_nuclei):
        return doc
    return _shipped()(doc.copy(), disable=["stress_level"] * bool(has_nuclei))
