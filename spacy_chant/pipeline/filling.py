"""From the notation to a Doc, with the pipeline filling in what isn't written."""

from collections.abc import Iterable
from typing import Literal

from spacy.language import Language
from spacy.tokens import Doc

from ..marks.batch import batch_of
from ..marks.comments import check_used, uses
from ..marks.from_doc import has_marks, read_marks
from ..marks.from_notation import Written
from ..marks.kinds import RESTS, STYLES, TONE
from ..marks.marks import Pin
from ..marks.pin_spans import add_pins
from ..marks.sign_text import Sign, parse
from ..marks.to_doc import write_marks
from .loading import TUNES
from .stage import Stage, ours


def from_marked(
    nlp: Language, marked: str, fill: bool | Literal["unmarked"] = False, *, say: Iterable[str] = ()
) -> Doc:
    """Make a Doc from text in the notation.

    fill: False takes the marks as written. True makes them pins, and the pipeline fills in the rest.
        "unmarked" takes marked chants and sentences as written, and predicts those with no marks.
    say: spellings such as "HA-ru-ki", for every use of their words. One that fits no word is an error.
    """
    say = list(say)
    doc = from_signs(nlp, *parse(marked), fill, say)
    if say:
        check_used(say, uses(batch_of([doc]).analysis, say).values())
    return doc


def from_signs(
    nlp: Language, text: str, signs: list[Sign], fill: bool | str = False, say: Iterable[str] = ()
) -> Doc:
    components = ours(nlp)
    doc = nlp(text, disable=components)
    written = Written(doc, text, signs, say)
    pins = written.pins if fill is True else written.denials()
    if fill and fill is not True:
        is_marked = written.covers("chant")
        pins += [pin for pin in written.pins if pin.kind is RESTS and not is_marked[pin.word]]
    add_pins(doc, written.analysis, pins)
    if fill:
        doc = nlp(doc, disable=[name for name in nlp.pipe_names if name not in components])

    batch, styles = batch_of([doc]), [style for style in STYLES if written.has(style)]
    for style in styles if fill else styles or STYLES:
        marks = written.marks(style)
        if fill and any(has_marks(batch, kind).any() for kind in marks.values):
            if fill is True:
                continue
            marks, as_written = read_marks(batch, marks.values), marks
            marks.take(as_written, written.covers(style))
        write_marks(batch, marks)
    if fill == "unmarked" and "reading" in styles:
        follow_nuclei(doc, components.values(), written.pins)
    return doc


def follow_nuclei(doc: Doc, stages: Iterable[Stage], written: list[Pin]) -> None:
    """Find the tones and weak forms again, after some nuclei were taken as written. Written tones stay."""
    for stage in stages:
        if stage.factory in TUNES:
            stage(doc)
    batch = batch_of([doc])
    write_marks(batch, read_marks(batch, [TONE]).put(pin for pin in written if pin.kind is TONE))
