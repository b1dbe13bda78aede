"""What a text in the notation says about its Doc."""

from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc

from ..text.analysis import Analysis
from . import comments
from .batch import batch_of
from .extensions import comments_of
from .kinds import BEAT, LEVEL, RESTS, UNSTRESSED, kinds_of
from .marks import Marks, Pin
from .pin_spans import add_spellings, keep_as_speech
from .placing import Placer, marked_positions, spellings_in
from .sign_text import COMMENT, Sign


class Written:
    """The marks that some signs stand for. Making this gives the Doc its comments and its respellings."""

    def __init__(self, doc: Doc, text: str, signs: list[Sign], say: Iterable[str] = ()) -> None:
        """say: spellings for every use of their words, where the signs give none."""
        lines = tuple((sign.position, sign.text) for sign in signs if sign.text[0] == COMMENT)
        # This one is written again from the pins that it makes.
        doc._.chant_comments = tuple(each for each in lines if each[1].strip() != comments.NO_BEATS) or None
        analysis = batch_of([doc]).analysis
        doc._.chant_comments = tuple(each for each in comments_of(doc) if _is_needed(analysis, *each)) or None
        keep_as_speech(doc, analysis, marked_positions(signs))
        analysis = batch_of([doc]).analysis
        spellings = comments.uses(analysis, say)
        for _, respelt in comments.respelt_by(analysis, lines):
            spellings |= respelt
        add_spellings(doc, analysis, spellings | spellings_in(analysis, signs))

        self.analysis = analysis = batch_of([doc]).analysis
        self.pins = Placer(analysis, text).pins(signs)
        headed = analysis.start.searchsorted(comments.offsets_of(lines, comments.NO_BEATS))
        silent = analysis.stanzas.any(_flags(analysis, headed[headed < analysis.size])) & ~self.covers(
            "chant"
        )
        self.pins += [Pin(BEAT, False, word) for word in silent.nonzero()[0].tolist()]

    def has(self, style: str) -> bool:
        return any(pin.kind.style == style and not is_weak(pin) for pin in self.pins)

    def covers(self, style: str) -> np.ndarray:
        """[words] Whether each is in a chant or sentence that is marked. Claps alone are only its given rests."""
        words = [
            pin.word
            for pin in self.pins
            if pin.kind.style == style and pin.kind is not RESTS and not is_weak(pin)
        ]
        groups = self.analysis.stanzas if style == "chant" else self.analysis.sentences
        return groups.any(_flags(self.analysis, words))

    def marks(self, style: str) -> Marks:
        """The marks as written, with nothing where there is no sign."""
        pins = [pin for pin in self.pins if pin.kind.style == style]
        return Marks.plain(self.analysis, kinds_of(style)).put(pins)

    def denials(self) -> list[Pin]:
        """Signs that forbid a mark. They stay as pins, since no mark could show them."""
        return [pin for pin in self.pins if is_weak(pin) or not pin.value]


def _is_needed(analysis: Analysis, at: int, comment: str) -> bool:
    """A line that looks like a title needs no comment to say so."""
    item = int(analysis.stream.end.searchsorted(at, "right"))
    return comment.strip() != comments.TITLE or item in analysis.layout.unguessed_titles


def is_weak(pin: Pin) -> bool:
    return (pin.kind, pin.value, pin.syllable) == (LEVEL, UNSTRESSED, None)


def _flags(analysis: Analysis, words: np.ndarray | list[int]) -> np.ndarray:
    return np.bincount(np.array(words, np.intp), minlength=analysis.size) > 0
