"""From a draft to its marked Doc."""

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..marks.batch import batch_of
from ..marks.from_doc import marks_of
from ..marks.kinds import KINDS, Style
from ..marks.marks import Marks, Pin
from ..marks.pin_spans import PINS, add_pins, add_spellings, keep_as_speech
from ..marks.pins import Refusals, refusals
from ..marks.to_doc import write_marks
from ..pipeline.filling import follow_nuclei
from ..pipeline.stage import Stage, ours
from .drafts import find_pins, find_spellings, unused_spellings
from .rhythms import choose_rhythms, held_pins
from .schema import SAY, Draft, check_length, check_syllables


class Marked(NamedTuple):
    doc: Doc
    chants: list[dict[str, Any]]  # with their rhythms, as docs/studio.md describes
    unused: Refusals
    unused_say: list[str]


def mark(nlp: Language, draft: Draft, also: Iterable[Style] = ()) -> Marked:
    """also: the styles to mark beside the draft's own."""
    check_length(draft.text)
    doc = nlp(draft.text, disable=ours(nlp))
    # Each comment goes above the line that it has drifted into.
    doc._.chant_comments = tuple(
        (draft.text.rfind("\n", 0, each.at) + 1, f"{each.text}\n") for each in draft.comments
    )
    marked, analysis = Marked(doc, [], {}, []), batch_of([doc]).analysis
    if keep_as_speech(doc, analysis, [pin.word for pin in draft.pins if pin.written or pin.kind == SAY]):
        analysis = batch_of([doc]).analysis
    marked.unused_say.extend(unused_spellings(analysis, draft))
    add_spellings(doc, analysis, find_spellings(analysis, draft, marked.unused))
    if not check_syllables(batch_of([doc]).analysis).size:
        return marked

    spellings = list(doc.spans.get(PINS, ()))
    for style in sorted({draft.style, *also}, reverse=True):
        doc.spans[PINS] = spellings  # neither style follows the other's pins
        pins = find_pins(batch_of([doc]).analysis, draft, style, marked.unused)
        if stages := [_set_for(each, draft) for each in ours(nlp).values() if each.style == style]:
            (_mark_chant if style == "chant" else _mark_reading)(draft, pins, stages, marked)
    return marked


def styles_used(draft: Draft) -> set[Style]:
    """Those in which the teacher has done anything."""
    used = {KINDS[pin.kind].style for pin in draft.pins if pin.kind != SAY}
    return used | {"chant"} if draft.choices or draft.beats else used


def _mark_chant(draft: Draft, pins: dict[int, Pin], stages: list[Stage], marked: Marked) -> None:
    doc, analysis = marked.doc, batch_of([marked.doc]).analysis
    own = _holding({age: pin for age, pin in pins.items() if not draft.pins[age].chosen}, marked)
    # First without a chosen rhythm, which would leave no other to offer.
    marks = offered = _run(stages, doc, own, "chant")
    if held := held_pins(analysis, [pin for age, pin in pins.items() if draft.pins[age].chosen]):
        refused = refusals(analysis, held + own)
        marks = _run(stages, doc, [pin for age, pin in enumerate(held) if age not in refused], "chant")
    marked.chants.extend(choose_rhythms(marks, offered, {each.word: each.rank for each in draft.choices}))
    if draft.choices:
        write_marks(batch_of([doc]), marks)


def _mark_reading(draft: Draft, pins: dict[int, Pin], stages: list[Stage], marked: Marked) -> None:
    doc, analysis = marked.doc, batch_of([marked.doc]).analysis
    # A file may give a phrase no nucleus or two, so its sentences bypass the search.
    from_file = np.zeros(analysis.size, bool)
    from_file[[pin.word for age, pin in pins.items() if draft.pins[age].written]] = True
    from_file = analysis.sentences.any(from_file)
    written = _holding({age: pin for age, pin in pins.items() if from_file[pin.word]}, marked, True)
    free = _holding({age: pin for age, pin in pins.items() if not from_file[pin.word]}, marked)
    marks = _run(stages, doc, free, "reading")
    if written:
        marks.take(marks_of(doc, "reading").put(written), from_file)
        write_marks(batch_of([doc]), marks)
        follow_nuclei(doc, stages, written)


def _holding(pins: dict[int, Pin], marked: Marked, as_written: bool = False) -> list[Pin]:
    """pins: by age. Those that can't hold are noted as unused."""
    ages, refused = list(pins), refusals(batch_of([marked.doc]).analysis, list(pins.values()), as_written)
    marked.unused.update((ages[index], reason) for index, reason in refused.items())
    return [pin for age, pin in pins.items() if age not in marked.unused]


def _run(stages: list[Stage], doc: Doc, more: list[Pin], style: Style) -> Marks:
    add_pins(doc, batch_of([doc]).analysis, more)
    for stage in stages:
        stage(doc)
    return marks_of(doc, style)


def _set_for(component: Stage, draft: Draft) -> Stage:
    """A copy takes the draft's settings, as all requests share the pipeline."""
    component = copy(component)
    for setting in ("pace", "beats"):
        if getattr(draft, setting) and hasattr(component, setting):
            setattr(component, setting, getattr(draft, setting))
    return component
