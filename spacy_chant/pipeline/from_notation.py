"""From the notation to a Doc."""

import re
from collections.abc import Iterable
from typing import Literal

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import PinError
from ..text import levels, notation
from ..text.analysis import Analysis, analyse
from ..text.masks import Masks
from ..text.pins import pin, spelt_word
from ..text.spoken_tokens import SpokenTokens
from . import storage
from .columns import has, store_at
from .component import Component
from .placing import Placed, place

_LEVELS = {
    notation.WEAK: levels.UNSTRESSED,
    notation.PHRASE_STRESS: levels.PHRASE_STRESS,
    notation.SENTENCE_STRESS: levels.SENTENCE_STRESS,
}
_CHANT_SIGNS = (notation.BEAT, notation.REST)


def from_marked(
    nlp: Language,
    marked: str,
    fill: bool | Literal["unmarked"] = False,
    *,
    say: Iterable[str] = (),
) -> Doc:
    """Make a Doc from text in the notation.

    fill: False takes the marks as written. True makes them pins, and the pipeline fills in the rest.
        "unmarked" takes marked chants and sentences as written, and predicts those with no marks.
    say: spellings such as "HA-ru-ki", for every use of their words.
    """
    return from_marks(nlp, *notation.parse(marked), fill, say)


def from_marks(
    nlp: Language, text: str, marks: list[notation.Mark], fill: bool | str = False, say: Iterable[str] = ()
) -> Doc:
    comments = [(mark.position, mark.sign) for mark in marks if mark.sign[0] == notation.COMMENT]
    ours = [name for name, component in nlp.pipeline if isinstance(component, Component)]
    doc = nlp(text, disable=ours)
    if comments:
        doc._.chant_comments = tuple(comments)
    in_comments = (found[1] for _, comment in comments if (found := notation.SAY.match(comment)))
    pin_spellings(doc, [*say, *re.findall(r"[^\s,]+", " ".join(in_comments))])
    analysis = analyse([doc])
    placed = list(place(analysis, text, [mark for mark in marks if mark.sign[0] != notation.COMMENT]))
    _check(analysis, placed)
    if fill is True:
        _pin(doc, analysis, placed)
    elif fill:
        _pin(doc, analysis, [mark for mark in placed if mark.sign in (notation.REST, notation.WEAK)])
    if fill:
        doc = nlp(doc, disable=[name for name in nlp.pipe_names if name not in ours])
    if fill is not True:
        analysis, signs = analyse([doc]), {mark.sign for mark in placed}
        is_chant, is_reading = (
            not signs.isdisjoint(_CHANT_SIGNS),
            not signs.isdisjoint(notation.READING_SIGNS),
        )
        if is_chant or not (is_reading or fill):
            _write_chant(doc, analysis, placed)
        if is_reading or not (is_chant or fill):
            _write_reading(doc, analysis, placed)
    return doc


def pin_spellings(doc: Doc, spellings: Iterable[str]) -> None:
    """Pin each spelling, such as "HA-ru-ki", on every use of its word."""
    by_word = {spelt_word(spelling): spelling for spelling in spellings}
    if by_word:
        analysis = analyse([doc])
        for word in range(analysis.size):
            if spelling := by_word.get(spelt_word(analysis.text_of(word))):
                pin(doc[analysis.first_token[word]], say=spelling)


def _check(analysis: Analysis, placed: list[Placed]) -> None:
    weak = {mark.word for mark in placed if mark.sign == notation.WEAK}
    for mark in placed:
        if mark.sign == notation.BEAT and mark.word in weak:
            word = analysis.text_of(mark.word)
            raise PinError(f"line {mark.line}: * and ~ on {word!r} contradict each other. Remove one.")


def _pin(doc: Doc, analysis: Analysis, placed: list[Placed]) -> None:
    spoken, rests = analysis.once(SpokenTokens), _rests(analysis, placed)
    for sign, word, syllable, _ in placed:
        holder = spoken.of_syllable[syllable]
        token, index = doc[spoken.token[holder]], int(spoken.place[syllable])
        if sign == notation.BEAT:
            pin(token, beat=True, syllable=index)
        elif sign == notation.REST:
            pin(token, rests=int(rests[word]), syllable=index)
        elif sign == notation.SLASH:
            pin(token, boundary=True, syllable=index)
        else:
            pin(token, level=_LEVELS[sign], syllable=None if sign == notation.WEAK else index)


def _rests(analysis: Analysis, placed: list[Placed]) -> np.ndarray:
    words = np.array([mark.word for mark in placed if mark.sign == notation.REST], np.intp)
    return np.bincount(words, minlength=analysis.size) + analysis.typed_rests[0]


def _flags(size: int, indices: list[int]) -> np.ndarray:
    return np.bincount(np.array(indices, np.intp), minlength=size) > 0


def _write_chant(doc: Doc, analysis: Analysis, placed: list[Placed]) -> None:
    """Write marked chants as they are, over whatever was predicted."""
    spoken, stanzas = analysis.once(SpokenTokens), analysis.stanzas
    beat = _flags(analysis.syllables.size, [mark.syllable for mark in placed if mark.sign == notation.BEAT])
    # Claps alone don't make a chant a marked one: they are its given rests.
    marked = _flags(analysis.size, [mark.word for mark in placed if mark.sign == notation.BEAT])
    marked = stanzas.spread(stanzas.sum(marked) > 0) | ~has([doc], analysis, "chant_stress")
    marked_syllables, predicted = analysis.syllables.spread(marked), storage.read_beats([doc], analysis)
    beats = storage.Beats(
        np.where(marked_syllables, beat, predicted.beat),
        np.where(marked, _rests(analysis, placed), predicted.rests),
        np.where(spoken.highest(marked_syllables, False), spoken.highest(beat, False), predicted.probability),
    )
    storage.write_beats([doc], analysis, beats)
    first_words = stanzas.starts[marked[stanzas.starts]]
    store_at([doc], analysis, "chant_readings", first_words, [None] * len(first_words))


def _write_reading(doc: Doc, analysis: Analysis, placed: list[Placed]) -> None:
    """Write marked sentences as they are, over whatever was predicted."""
    sentences = analysis.sentences
    marked = _flags(analysis.size, [mark.word for mark in placed if mark.sign in notation.READING_SIGNS])
    marked = sentences.spread(sentences.sum(marked) > 0) | ~has([doc], analysis, "stress_level")
    boundary = _flags(analysis.size, [mark.word for mark in placed if mark.sign == notation.SLASH])
    boundary |= sentences.after == 0
    word_levels, stressed = levels.word_levels(analysis), analysis.once(Masks).stressed.copy()
    for sign, word, syllable, _ in placed:
        if sign in _LEVELS:
            word_levels[word], stressed[word] = _LEVELS[sign], syllable
    written = levels.syllable_levels(analysis, word_levels, stressed)
    predicted = storage.read_boundaries([doc], analysis)
    merged = (np.where(marked, boundary, values) for values in predicted)
    storage.write_boundaries([doc], analysis, storage.Boundaries(*merged))
    written = np.where(analysis.syllables.spread(marked), written, storage.read_levels([doc], analysis))
    storage.write_levels([doc], analysis, written)
