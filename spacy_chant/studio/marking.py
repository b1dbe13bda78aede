"""From a draft to its marked Doc."""

from copy import copy
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..marks.bars import Alternative, alternatives, choose
from ..marks.batch import batch_of
from ..marks.from_doc import marks_of
from ..marks.kinds import BEAT, KINDS, RESTS, Style
from ..marks.marks import Marks, Pin
from ..marks.pin_spans import PINS, add_pins, add_spellings, keep_as_speech
from ..marks.pins import Refusals, refusals
from ..marks.to_doc import write_marks
from ..pipeline.stage import Stage, ours
from ..text.analysis import Analysis
from .drafts import draft_pin, find_pins, find_spellings
from .schema import SAY, Draft, check_length, check_syllables


class Marked(NamedTuple):
    doc: Doc
    chants: list[dict[str, Any]]  # with their rhythms, as docs/studio.md describes
    unused: Refusals


def mark(nlp: Language, draft: Draft, keep_all: bool = False) -> Marked:
    """keep_all: also mark the other style, if the teacher has done anything in it."""
    check_length(draft.text)
    doc = nlp(draft.text, disable=ours(nlp))
    # Each comment goes above the line that it has drifted into.
    doc._.chant_comments = tuple(
        (draft.text.rfind("\n", 0, each.at) + 1, f"{each.text}\n") for each in draft.comments
    )
    marked, analysis = Marked(doc, [], {}), batch_of([doc]).analysis
    if keep_as_speech(doc, analysis, [pin.word for pin in draft.pins if pin.written or pin.kind == SAY]):
        analysis = batch_of([doc]).analysis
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
    for as_written in (False, True):
        ages = [age for age, pin in pins.items() if from_file[pin.word] == as_written]
        refused = refusals(analysis, [pins[age] for age in ages], as_written)
        marked.unused.update((ages[index], reason) for index, reason in refused.items())
        holding[as_written] = [pins[age] for age in ages if age not in marked.unused]

    add_pins(doc, analysis, holding[False])
    components = [_set_for(each, draft) for each in ours(nlp).values() if each.style == style]
    for component in components:
        component(doc)
    if not components:
        return
    marks = marks_of(doc, style)
    if style == "chant":
        marked.chants.extend(_choose_rhythms(marks, {choice.word: choice.rank for choice in draft.choices}))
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


def _choose_rhythms(marks: Marks, ranks: dict[int, int]) -> list[dict[str, Any]]:
    """Put the chosen rhythms in place of the best. ranks: by where each chant starts."""
    analysis, chants = marks.analysis, []
    for stanza, found in alternatives(marks):
        start, end = (
            int(analysis.start[analysis.stanzas.starts[stanza]]),
            int(analysis.end[analysis.stanzas.lasts[stanza]]),
        )
        rank = min(ranks.get(start, 0), len(found) - 1)
        choose(marks, stanza, found[rank])
        rhythms = [
            {"score": each.score, "pins": _differences(analysis, stanza, each, found[0])} for each in found
        ]
        chants.append({"word": start, "end": end, "rank": rank, "readings": rhythms})
    return chants


def _differences(
    analysis: Analysis, stanza: int, rhythm: Alternative, best: Alternative
) -> list[dict[str, object]]:
    word, syllable = analysis.stanzas.starts[stanza], analysis.stanza_syllables.starts[stanza]
    pins = [
        Pin(BEAT, rhythm.beats[at], analysis.syllables.owner[syllable + at], syllable + at)
        for at in (rhythm.beats != best.beats).nonzero()[0]
    ]
    pins += [Pin(RESTS, rhythm.rests[at], word + at) for at in (rhythm.rests != best.rests).nonzero()[0]]
    return [draft_pin(analysis, pin) for pin in pins]
