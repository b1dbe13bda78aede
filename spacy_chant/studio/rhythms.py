"""A chant's other rhythms, and the one that the teacher chose."""

from typing import Any

import numpy as np

from ..marks.bars import Alternative, alternatives, choose
from ..marks.kinds import BEAT, RESTS
from ..marks.marks import Marks, Pin
from ..text.analysis import Analysis
from .drafts import draft_pin


def held_pins(analysis: Analysis, chosen: list[Pin]) -> list[Pin]:
    """Those of chosen rhythms that still count. A line with a new word finds its own rests, as its end may move."""
    is_old = np.zeros(analysis.size, bool)
    is_old[[pin.word for pin in chosen]] = True
    in_new_line = analysis.lines.any(~is_old)
    return [pin for pin in chosen if pin.kind is not RESTS or not in_new_line[pin.word]]


def choose_rhythms(marks: Marks, offered: Marks, ranks: dict[int, int]) -> list[dict[str, Any]]:
    """Put some of the offered rhythms in place, and describe each chant. ranks: by where each chant starts."""
    analysis, chants = marks.analysis, []
    for stanza, found in alternatives(offered):
        start = int(analysis.start[analysis.stanzas.starts[stanza]])
        end = int(analysis.end[analysis.stanzas.lasts[stanza]])
        if start in ranks:
            choose(marks, stanza, found[min(ranks[start], len(found) - 1)])
        beats, rests = marks[BEAT][analysis.stanza_syllables.span(stanza)], marks[RESTS]
        shown = Alternative(0, beats, rests[analysis.stanzas.span(stanza)])
        same = (rank for rank, each in enumerate(found) if not _differences(analysis, stanza, each, shown))
        rhythms = [
            {"score": each.score, "pins": _differences(analysis, stanza, each, found[0])} for each in found
        ]
        chants.append({"word": start, "end": end, "rank": next(same, None), "readings": rhythms})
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
