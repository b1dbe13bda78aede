"""From a draft to its marked Doc."""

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
from ..pipeline.stage import Stage, ours
from .drafts import find_pins, find_spellings, unused_spellings
from .rhythms import choose_rhythms, held_pins
from .schema import SAY, Draft, check_length, check_syllables


class Marked(NamedTuple):
    doc: Doc
    chants: list[dict[str, Any]]  # with their rhythms, as docs/studio.md describes
    unused: Refusals
    unused_say: list[str]


def mark(nlp: Language, draft: Draft, keep_all: bool = False) -> Marked:
    """keep_all: also mark the other style, if the teacher has done anything in it."""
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

    styles = {draft.style}
    if keep_all:
        styles.update(KINDS[pin.kind].style for pin in draft.pins if pin.kind != SAY)
        styles.update("chant" for each in (draft.choices, draft.beats) if each)
    spellings = list(doc.spans.get(PINS, ()))
    for style in sorted(styles, reverse=True):
        doc.spans[PINS] = spellings  # neither style follows the other's pins
        _mark_style(nlp, draft, style, marked)
    return marked


def _mark_style(nlp: Language, draft: Draft, style: Style, marked: Marked) -> None:
    doc, analysis = marked.doc, batch_of([marked.doc]).analysis
    pins = find_pins(analysis, draft, style, marked.unused)
    # A file may give a phrase no nucleus or two, so its sentences bypass the search.
    from_file = np.zeros(analysis.size, bool)
    from_file[[pin.word for age, pin in pins.items() if draft.pins[age].written and style == "reading"]] = (
        True
    )
    from_file = analysis.sentences.any(from_file)
    holding: dict[bool, list[Pin]] = {}
    held = held_pins(analysis, [pin for age, pin in pins.items() if draft.pins[age].chosen])
    for as_written in (False, True):
        ages = [age for age, pin in pins.items() if from_file[pin.word] == as_written]
        ages = [age for age in ages if not draft.pins[age].chosen]
        refused = refusals(analysis, [pins[age] for age in ages], as_written)
        marked.unused.update((ages[index], reason) for index, reason in refused.items())
        holding[as_written] = [pins[age] for age in ages if age not in marked.unused]

    components = [_set_for(each, draft) for each in ours(nlp).values() if each.style == style]
    if not components:
        return

    def marks_with(more: list[Pin]) -> Marks:
        add_pins(doc, analysis, more)
        for component in components:
            component(doc)
        return marks_of(doc, style)

    marks = marks_with(holding[False])
    if style == "chant":
        ranks = {choice.word: choice.rank for choice in draft.choices}
        free = marks
        if held:  # after the search without them, which finds the other rhythms to offer
            refused = refusals(analysis, held + holding[False])
            marks = marks_with([pin for age, pin in enumerate(held) if age not in refused])
        marked.chants.extend(choose_rhythms(marks, free, ranks))
    elif holding[True]:
        marks.take(marks_of(doc, style).put(holding[True]), from_file)
    if holding[True] or draft.choices:
        write_marks(batch_of([doc]), marks)


def _set_for(component: Stage, draft: Draft) -> Stage:
    """A copy takes the draft's settings, as all requests share the pipeline."""
    component = copy(component)
    for setting in ("pace", "beats"):
        if getattr(draft, setting) and hasattr(component, setting):
            setattr(component, setting, getattr(draft, setting))
    return component
