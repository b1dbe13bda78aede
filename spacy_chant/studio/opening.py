"""From an opened file to a draft. The marks of a .chant file become pins, so that they stay as written."""

import re
from collections.abc import Iterator

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from .. import sources
from ..crf import Sequences
from ..errors import ChantError
from ..pipeline import storage
from ..pipeline.from_notation import from_marked
from ..pipeline.placing import Placed, place
from ..text import notation
from ..text.analysis import Analysis, analyse
from ..text.levels import UNSTRESSED
from ..text.pins import read_pins
from .schema import MAX_CHARACTERS, Comment, Draft, Pin, check_length

_LONGEST_MARKED = 10 * MAX_CHARACTERS  # marks and comments don't count as text, but they have an end too


def open_file(nlp: Language, data: bytes, name: str) -> dict[str, object]:
    """The fields of a draft. It has a style only if the file's marks tell one."""
    try:
        return _read(nlp, data, name)
    except ChantError as error:
        raise type(error)(f"Can't open {name[:80]}: {error}") from error


def _read(nlp: Language, data: bytes, name: str) -> dict[str, object]:
    content = re.sub("\r\n?", "\n", sources.decode(data, name))  # as a browser's text box would
    if not sources.is_notation(name) or len(content) > _LONGEST_MARKED:
        check_length(content)
        return {"text": content}
    text, marks = notation.parse(content)
    check_length(text)
    doc = from_marked(nlp, content, fill="unmarked")
    analysis = analyse([doc])
    comments = [mark for mark in marks if mark.sign[0] == notation.COMMENT]
    placed = list(place(analysis, text, [mark for mark in marks if mark.sign[0] != notation.COMMENT]))
    draft = Draft(
        text=text,
        pins=[*_chant_pins(doc, analysis, placed), *_reading_pins(doc, analysis, placed)] if placed else [],
        say=list(dict.fromkeys(pin.spelling for pin in read_pins([doc]) if pin.kind == "say")),
        comments=[
            Comment(at=at, text=line.rstrip("\n")) for at, line, _ in comments if not notation.SAY.match(line)
        ],
    )
    signs = {mark.sign for mark in placed}
    if signs & {notation.BEAT, notation.REST}:
        draft.style = "chant"
    elif signs.intersection(notation.READING_SIGNS):
        draft.style = "reading"
    return draft.model_dump(exclude_unset=True)


def _words_with(analysis: Analysis, placed: list[Placed], *signs: str) -> np.ndarray:
    """[words] Whether each has one of the signs."""
    return np.isin(np.arange(analysis.size), [mark.word for mark in placed if mark.sign in signs])


def _whole(groups: Sequences, flags: np.ndarray) -> np.ndarray:
    """[words] Whether any word of the group is flagged."""
    return groups.spread(groups.sum(flags) > 0)


def _chant_pins(doc: Doc, analysis: Analysis, placed: list[Placed]) -> Iterator[Pin]:
    """Every syllable and gap of a chant that has beats. In any other, only its claps and weak words."""
    beats, syllables, starts = (
        storage.read_beats([doc], analysis),
        analysis.syllables,
        analysis.start.tolist(),
    )
    written = _whole(analysis.stanzas, _words_with(analysis, placed, notation.BEAT))
    for word in (written | _words_with(analysis, placed, notation.WEAK)).nonzero()[0]:
        for index, beat in enumerate(beats.beat[syllables.starts[word] : syllables.ends[word]].tolist()):
            yield Pin(word=starts[word], kind="beat", value=beat, syllable=index, written=bool(written[word]))
    for word in (written | _words_with(analysis, placed, notation.REST)).nonzero()[0]:
        yield Pin(word=starts[word], kind="rests", value=int(beats.rests[word]), written=bool(written[word]))


def _reading_pins(doc: Doc, analysis: Analysis, placed: list[Placed]) -> Iterator[Pin]:
    """Every word and gap of a sentence that has marks. In any other, only its weak words."""
    boundary, levels = storage.read_boundary([doc], analysis), storage.read_levels([doc], analysis)
    syllables, starts = analysis.syllables, analysis.start.tolist()
    written = _whole(analysis.sentences, _words_with(analysis, placed, *notation.READING_SIGNS))
    for word in (~written & _words_with(analysis, placed, notation.WEAK)).nonzero()[0]:
        yield Pin(word=starts[word], kind="level", value=UNSTRESSED)
    for word in written.nonzero()[0]:
        own = levels[syllables.starts[word] : syllables.ends[word]]
        yield Pin(
            word=starts[word], kind="level", value=int(own.max()), syllable=int(own.argmax()), written=True
        )
        yield Pin(word=starts[word], kind="boundary", value=int(boundary[word]), written=True)
