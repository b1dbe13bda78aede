"""From a draft to its marked Doc."""

from copy import copy
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline import storage
from ..pipeline.component import Component
from ..pipeline.from_notation import pin_spellings
from ..pipeline.loading import only_style
from ..pipeline.phrase_boundary import PhraseBoundary
from ..text.analysis import Analysis, analyse
from ..text.levels import UNSTRESSED
from .conflicts import giving_way
from .pinning import Found, Unused, find_pins, set_pins
from .readings import Chant, choose_readings
from .schema import Draft, check_length


class Marked(NamedTuple):
    doc: Doc
    chants: list[Chant]
    unused: Unused


def mark(nlp: Language, draft: Draft) -> Marked:
    check_length(draft.text)
    ours = {name: component for name, component in nlp.pipeline if isinstance(component, Component)}
    doc = nlp(draft.text, disable=ours)
    doc._.chant_comments = _comments(draft)
    pin_spellings(doc, draft.say)
    analysis = analyse([doc])
    if not analysis.size:
        return Marked(doc, [], {})

    pins, unused = find_pins(analysis, draft)
    written: list[Found] = []
    if draft.style == "reading":
        # A file may give a phrase no nucleus or two, so its sentences bypass the search.
        sentence = analysis.sentences.owner.tolist()
        from_file = {sentence[pin.word] for pin in pins if pin.written}
        written = [pin for pin in pins if sentence[pin.word] in from_file]
        pins = [pin for pin in pins if sentence[pin.word] not in from_file]
        unused |= giving_way(analysis, pins)
    set_pins(doc, analysis, [pin for pin in pins if pin.age not in unused])

    others = only_style(nlp, draft.style)
    for name, component in ours.items():
        if name not in others:
            doc = _at_pace(component, draft.pace)(doc)
    if written:
        _overwrite(doc, analysis, written)
    return Marked(doc, choose_readings(doc, draft.choices) if draft.style == "chant" else [], unused)


def _at_pace(component: Component, pace: str | None) -> Component:
    """A copy takes the pace, as all requests share the pipeline."""
    if pace and isinstance(component, PhraseBoundary):
        component = copy(component)
        component.pace = pace
    return component


def _comments(draft: Draft) -> tuple[tuple[int, str], ...]:
    """Each goes above the line that it has drifted into."""
    return tuple((draft.text.rfind("\n", 0, each.at) + 1, f"{each.text}\n") for each in draft.comments)


def _overwrite(doc: Doc, analysis: Analysis, pins: list[Found]) -> None:
    boundary, probability = map(np.array, storage.read_boundaries([doc], analysis))
    levels, syllables = storage.read_levels([doc], analysis), analysis.syllables
    for pin in pins:
        if pin.kind == "boundary":
            boundary[pin.word] = probability[pin.word] = pin.value or analysis.sentences.after[pin.word] == 0
        else:
            levels[syllables.starts[pin.word] : syllables.ends[pin.word]] = UNSTRESSED
            levels[pin.syllable] = pin.value
    storage.write_boundaries([doc], analysis, storage.Boundaries(boundary, probability))
    storage.write_levels([doc], analysis, levels)
