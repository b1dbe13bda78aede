"""Between a draft's pins, which name their words by character, and the library's."""

import re

import numpy as np
from pydantic import ValidationError
from spacy.language import Language

from .. import sources
from ..errors import ChantError
from ..marks import comments, sign_text
from ..marks.extensions import comments_of
from ..marks.from_notation import Written, is_weak
from ..marks.kinds import KINDS, LEVEL, RESTS, STYLES, TONE
from ..marks.marks import Marks, Pin, plain_values
from ..marks.pins import Refusals, implied_by
from ..pipeline.stage import ours
from ..text.analysis import Analysis
from ..text.in_context import names_of, word_for
from .schema import NO_NUCLEUS, SAY, Comment, Draft, DraftPin, check_length, check_syllables


def find_pins(analysis: Analysis, draft: Draft, style: str, unused: Refusals) -> dict[int, Pin]:
    """The pins of one style, by age. A lost one is no error, as its word may be half typed."""
    word_at, found = {start: word for word, start in enumerate(analysis.start.tolist())}, {}
    for age, each in enumerate(draft.pins):
        if each.kind == SAY or (kind := KINDS[each.kind]).style != style:
            continue
        if (word := word_at.get(each.word)) is None:
            unused[age] = "No spoken word starts here."
        elif (each.syllable or 0) >= analysis.syllables.lengths[word]:
            unused[age] = "The word does not have this syllable."
        elif (kind, each.value) == (LEVEL, NO_NUCLEUS):
            found[age] = Pin(kind, int(analysis.once(plain_values, kind)[analysis.main_syllable[word]]), word)
        else:
            syllable = None if each.syllable is None else int(analysis.syllables.starts[word]) + each.syllable
            found[age] = Pin(kind, int(each.value), word, syllable)
    return found


def find_spellings(analysis: Analysis, draft: Draft, unused: Refusals) -> dict[int, str]:
    spellings = comments.uses(analysis, draft.say)
    for age, each in enumerate(draft.pins):
        if each.kind == SAY:
            words = analysis.words_in(each.word, each.word + 1)
            spelling = str(each.value)
            names_no_word = spelling.startswith(("/", "="))
            if words and (names_no_word or word_for(spelling) in names_of(analysis.text_of(words[0]))):
                spellings[words[0]] = spelling
            else:
                unused[age] = "No word with these letters starts here."
    return spellings


def unused_spellings(analysis: Analysis, draft: Draft) -> list[str]:
    used = set(map(word_for, comments.uses(analysis, draft.say).values()))
    return [spelling for spelling in draft.say if word_for(spelling) not in used]


def draft_pin(analysis: Analysis, pin: Pin, written: bool = False) -> dict[str, object]:
    fields = {"word": int(analysis.start[pin.word]), "kind": pin.kind.name, "value": int(pin.value)}
    if pin.syllable is not None:
        fields["syllable"] = int(analysis.syllables.before[pin.syllable])
    return fields | {"written": True} if written else fields


def open_file(nlp: Language, data: bytes, name: str) -> Draft:
    """The marks of a .chant file become pins, so that they stay as written."""
    try:
        source = sources.decode(data, name)
        content = re.sub("\r\n?", "\n", source.text)  # as a browser's text box would
        text, signs = source._replace(text=content).parsed(sources.is_notation(name))
        check_length(text)
        return _marked_draft(nlp, text, signs) if signs else Draft(text=text)
    except ChantError as error:
        raise type(error)(f"Can't open {name[:80]}: {error}") from error
    except ValidationError as error:
        raise ChantError(f"Can't open {name[:80]}: it has more marks than the page can hold.") from error


def _marked_draft(nlp: Language, text: str, signs: list[sign_text.Sign]) -> Draft:
    doc = nlp(text, disable=ours(nlp))
    written = Written(doc, text, signs)
    analysis, pins = check_syllables(written.analysis), []
    for style in STYLES:
        is_marked = written.covers(style)
        pins += [draft_pin(analysis, pin, True) for pin in _every_pin(written.marks(style), is_marked)]
        # In what the file leaves unmarked, only its claps and weak words are fixed.
        given = [
            each for pin in written.pins if is_weak(pin) or pin.kind is RESTS for each in implied_by(pin)
        ]
        pins += [
            draft_pin(analysis, pin) for pin in given if pin.kind.style == style and not is_marked[pin.word]
        ]

    uses = comments.uses(analysis, analysis.spellings.values())
    partial = {spelling for word, spelling in uses.items() if word not in analysis.spellings}
    say = [spelling for spelling in dict.fromkeys(uses.values()) if spelling not in partial]
    pins += [
        {"word": int(analysis.start[word]), "kind": SAY, "value": spelling}
        for word, spelling in analysis.spellings.items()
        if spelling != uses[word] or spelling in partial
    ]
    lines = [
        Comment(at=at, text=line.rstrip("\n"))
        for at, line in comments_of(doc)
        if not comments.SAY.match(line)
    ]
    draft = Draft(text=text, pins=[DraftPin.model_validate(pin) for pin in pins], say=say, comments=lines)
    for style in filter(written.has, reversed(STYLES)):
        draft.style = style
    return draft


def _every_pin(marks: Marks, words: np.ndarray) -> list[Pin]:
    """A pin on every syllable and gap of some words, [words] flags."""
    analysis, pins = marks.analysis, []
    for kind, values in marks.values.items():
        if kind.unit == "word":
            pins += [Pin(kind, values[word], word) for word in words.nonzero()[0].tolist()]
            continue
        chosen = analysis.syllables.spread(words).nonzero()[0]
        if kind is LEVEL:
            chosen = analysis.syllables.argmax(values)[words]
        elif kind is TONE:  # a nucleus with none written gets the pipeline's
            chosen = chosen[values[chosen] > 0]
        pins += [Pin(kind, values[at], analysis.syllables.owner[at], at) for at in chosen.tolist()]
    return pins
