"""Where a reader may pause, and where the teacher has said that she should. A view holds neither."""

from functools import cache
from typing import Any, TypedDict

from spacy.language import Language
from spacy.tokens import Doc

from ..marks.batch import batch_of
from ..marks.from_doc import read_marks
from ..marks.kinds import BOUNDARY
from ..pipeline.loading import load
from ..prosody.encoder import ANY_SLASH

SOME_READERS = 0.15  # where a slash is at least so likely at some pace, a pause is no fault


class Slashes(TypedDict):
    """The `start` of each word that has one after it."""

    allowed: list[int]
    pinned: list[int]


@cache
def _slow_reader() -> Language:
    return load(pace="slow")


def slashes_of(source: Doc | str) -> Slashes:
    """Of a Doc, with its pins, or of a bare text."""
    nlp = _slow_reader()
    phrasing: Any = nlp.get_pipe("phrase_boundary")
    batch = batch_of([nlp.make_doc(source) if isinstance(source, str) else source])
    pins, starts = batch.pins("reading")[BOUNDARY], batch.analysis.start
    slow = phrasing.predict(batch)
    likely = (phrasing.probabilities(batch)[:, ANY_SLASH] > SOME_READERS) & (pins != 0)
    # A typed slash is stored as a certainty.
    typed = (read_marks(batch, [BOUNDARY]).probabilities[BOUNDARY] == 1) & (
        slow.probabilities[BOUNDARY] < 0.99
    )
    return {
        "allowed": starts[(slow[BOUNDARY] > 0) | likely].tolist(),
        "pinned": starts[(pins == 1) | typed].tolist(),
    }
