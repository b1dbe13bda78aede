"""Each chant's alternative readings, and the one that the teacher chose."""

from itertools import groupby
from operator import itemgetter
from typing import Any, TypedDict

import numpy as np
from spacy.tokens import Doc

from ..pipeline.storage import read_beats, write_beats
from ..text.analysis import Analysis, analyse
from .schema import Choice


class Reading(TypedDict):
    score: float
    pins: list[dict[str, Any]]  # its differences from the best reading


class Chant(TypedDict):
    word: int  # where its first word starts
    end: int  # where its last word ends
    rank: int  # of the reading that the Doc now holds
    readings: list[Reading]


def choose_readings(doc: Doc, choices: list[Choice]) -> list[Chant]:
    """Put the chosen readings in the Doc, in place of the best."""
    analysis, ranks = analyse([doc]), {choice.word: choice.rank for choice in choices}
    beats, stanzas = read_beats([doc], analysis), analysis.stanza_syllables
    chants: list[Chant] = []
    for stanza, group in groupby(doc._.chant_alternatives, itemgetter("chant")):
        found = list(group)
        words = slice(analysis.stanzas.starts[stanza], analysis.stanzas.ends[stanza])
        syllables = slice(stanzas.starts[stanza], stanzas.ends[stanza])
        start = int(analysis.start[words.start])
        rank = min(ranks.get(start, 0), len(found) - 1)
        beats.beat[syllables], beats.rests[words] = found[rank]["beats"], found[rank]["rests"]
        readings = [
            Reading(score=each["score"], pins=_differences(analysis, words.start, each, found[0]))
            for each in found
        ]
        chants.append(Chant(word=start, end=int(analysis.end[words.stop - 1]), rank=rank, readings=readings))
    if any(chant["rank"] for chant in chants):
        write_beats([doc], analysis, beats)
    return chants


def _differences(
    analysis: Analysis, first_word: int, reading: dict[str, Any], best: dict[str, Any]
) -> list[dict[str, Any]]:
    syllables, pins = analysis.syllables, []
    for at in np.not_equal(reading["beats"], best["beats"]).nonzero()[0]:
        syllable = syllables.starts[first_word] + at
        word, index = int(analysis.start[syllables.owner[syllable]]), int(syllables.before[syllable])
        pins.append({"word": word, "kind": "beat", "value": int(reading["beats"][at]), "syllable": index})
    for at in np.not_equal(reading["rests"], best["rests"]).nonzero()[0]:
        pins.append(
            {"word": int(analysis.start[first_word + at]), "kind": "rests", "value": reading["rests"][at]}
        )
    return pins
