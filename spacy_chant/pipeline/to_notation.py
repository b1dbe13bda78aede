"""From a Doc's marks to the notation."""

import re
from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc

from ..errors import ChantError
from ..text import notation
from ..text.analysis import Analysis, analyse
from ..text.levels import PHRASE_STRESS
from ..text.notation import Mark
from ..text.pins import read_pins
from ..text.sentences import following
from ..text.signs import END, NEWLINE, TURN
from .storage import Beats, read_beats, read_boundary, read_levels

STYLES = ("chant", "reading")


def check_style(style: str) -> None:
    if style not in STYLES:
        raise ChantError(f"The style is 'chant' or 'reading', not {style!r}.")


def to_marked(doc: Doc, style: str = "chant") -> str:
    """The Doc's text with its marks of one style, in the notation."""
    check_style(style)
    analysis, text = analyse([doc]), doc.text
    typed: list[int] = []
    if style == "chant":
        marks, typed = chant_marks(analysis, text, read_beats([doc], analysis), slice(0, analysis.size))
    else:
        marks = reading_marks(analysis, read_boundary([doc], analysis), read_levels([doc], analysis))
    comments = [Mark(at, comment) for at, comment in doc._.chant_comments or () if at <= len(text)]
    spellings = dict.fromkeys(f"# say = {pin.spelling}" for pin in read_pins([doc]) if pin.kind == "say")
    for comment in comments:
        spellings.pop(comment.sign.strip(), None)
    return notation.write(text, [*(Mark(0, f"{line}\n") for line in spellings), *comments, *marks], typed)


def excerpt(text: str, start: int, end: int, marks: list[Mark], typed: Iterable[int] = ()) -> str:
    """Part of a text in the notation. Positions count from the start of the whole text."""
    shifted = [
        mark._replace(position=mark.position - start) for mark in marks if start <= mark.position <= end
    ]
    return notation.write(text[start:end], shifted, [position - start for position in typed])


def marked_words(doc: Doc, style: str, words: slice) -> str:
    """Some of a Doc's spoken words in the notation."""
    analysis, text = analyse([doc]), doc.text
    span = analysis.start[words.start], analysis.once(gap_positions)[words.stop - 1]
    if style == "chant":
        return excerpt(text, *span, *chant_marks(analysis, text, read_beats([doc], analysis), words))
    return excerpt(
        text, *span, reading_marks(analysis, read_boundary([doc], analysis), read_levels([doc], analysis))
    )


def gap_positions(analysis: Analysis) -> np.ndarray:
    """[words] Where a mark after each word goes: past the signs that touch the word, or that end its line."""
    stream, layout = analysis.stream, analysis.layout
    stops = layout.spoken | (layout.signs & (NEWLINE | TURN | END) > 0)
    for label in layout.labels:
        stops[label.first] = True
    # A sign after a space stays with the word before it, unless it touches the word after it.
    ends_run = following(stream.start) != stream.end
    run = ends_run.cumsum() - ends_run
    stops |= np.isin(run, run[layout.spoken]) & np.append(True, ends_run[:-1])
    stop_items = stops.nonzero()[0]
    return stream.end[stop_items[stop_items.searchsorted(analysis.item, "right")] - 1]


def chant_marks(analysis: Analysis, text: str, beats: Beats, words: slice) -> tuple[list[Mark], list[int]]:
    """The marks of some words, and the positions of the typed claps that stand just where a rest's mark would."""
    if not analysis.size:
        return [], []
    syllables = slice(analysis.syllables.starts[words.start], analysis.syllables.ends[words.stop - 1])
    gaps, typed = analysis.once(gap_positions)[words], analysis.typed_rests[0][words]
    added = np.maximum(beats.rests[words] - typed, 0)
    marks = [Mark(at, notation.REST) for at in gaps.repeat(added).tolist()]
    marks += [
        Mark(at, notation.BEAT) for at in analysis.syllable_start[syllables][beats.beat[syllables]].tolist()
    ]
    in_place = []
    for at in gaps[typed > 0].tolist():
        while text.startswith(notation.REST, at):
            in_place.append(at + 1)
            at += len(notation.REST)
    return marks, in_place


def reading_marks(analysis: Analysis, boundary: np.ndarray, levels: np.ndarray) -> list[Mark]:
    slashes = analysis.once(gap_positions)[boundary & (analysis.sentences.after > 0)]
    nuclei = levels >= PHRASE_STRESS
    places = analysis.syllable_start.copy()
    # A mark before a word means its usual stress, so one moved to the first syllable goes before that vowel.
    for at in (nuclei & (analysis.syllables.before == 0) & (analysis.syllable_stress != 1)).nonzero()[0]:
        if vowel := re.search("(?i)(?<=.)[aeiouy]", analysis.syllable_texts[at]):
            places[at] += vowel.start() * analysis.text_of(analysis.syllables.owner[at]).startswith(
                vowel.string
            )
    stresses = zip(places[nuclei].tolist(), (levels[nuclei] - PHRASE_STRESS + 1).tolist())
    marks = [Mark(at, notation.SLASH) for at in slashes.tolist()]
    return marks + [Mark(at, notation.PHRASE_STRESS * count) for at, count in stresses]
