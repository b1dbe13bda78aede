"""Pins on a Doc. They are spans in `doc.spans["chant_pins"]`, so they follow their tokens through saving."""

import re
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span, Token

from ..errors import PinError
from ..text.analysis import Analysis
from ..text.in_context import Respelling
from ..text.spoken_tokens import spoken_tokens
from ..text.tokens import Tokens
from .kinds import KINDS
from .marks import Pin

PINS = "chant_pins"
_SAY, _SPEECH = "say=", "speech"
_LABEL = re.compile(rf"({'|'.join(KINDS)})=(\d\d?)(?:@(\d+))?")

Spans = tuple[tuple[int, int, int, str], ...]
"""For each pin of a batch: its Doc, its token's first and last character, and its label."""


def pin(
    token: Token, *, syllable: int | None = None, say: str | None = None, **marks: int | str | None
) -> None:
    """Fix marks on a token's word. Run the pipeline on the Doc afterwards, and the other marks adapt.

    beat: whether a beat falls on `syllable`. With no syllable: on the stressed one, or on none at all.
    rests: how many silent beats follow. boundary: whether a phrase ends here.
    level: 4 sentence stress, 3 at least phrase stress, 2 neither, 1 not stressed.
    tone: "fall", "rise" or "fall-rise". It makes the word a nucleus.
    say: the word's syllables with the stressed one in capitals, such as "HA-ru-ki"; its sounds, such as
        "/laɪv/"; or other words, such as "=street".
    """
    if (syllable or 0) < 0:
        raise PinError("A pin's syllable is 0 or more.")
    labels = [] if say is None else [_SAY + say]
    for name, value in marks.items():
        if name not in KINDS:
            raise PinError(f"No mark is named {name!r}. There are: {', '.join(KINDS)}.")
        if value is not None:
            values, names = KINDS[name].values, KINDS[name].names
            value = names.index(value) if value in names else value
            if value not in values:
                allowed = ", ".join(map(repr, names[1:])) or f"{values[0]} to {values[-1]}"
                raise PinError(f"A pin's {name} is {allowed}, not {value!r}.")
            labels.append(f"{name}={int(value)}" + ("" if syllable is None else f"@{syllable}"))
    group = token.doc.spans.setdefault(PINS, [])
    group.extend([Span(token.doc, token.i, token.i + 1, label) for label in labels])


def add_pins(doc: Doc, analysis: Analysis, pins: Iterable[Pin]) -> None:
    """Each goes on a syllable, since a token can hold several words."""
    spoken, syllables = analysis.once(spoken_tokens), analysis.syllables
    for kind, value, word, syllable in pins:
        places = [analysis.main_syllable[word] if syllable is None else syllable]
        if syllable is None and kind.unit == "syllable" and not value:
            places = list(range(syllables.starts[word], syllables.ends[word]))
        for at in places:
            token = doc[spoken.token[spoken.of_syllable[at]]]
            pin(token, syllable=int(spoken.place[at]), say=None, **{kind.name: value})


def add_spellings(doc: Doc, analysis: Analysis, spellings: dict[int, str]) -> None:
    """spellings: by word."""
    for word, spelling in spellings.items():
        pin(doc[analysis.first_token[word]], say=spelling)


def keep_as_speech(doc: Doc, analysis: Analysis, positions: Iterable[int]) -> bool:
    """Make the words at some characters spoken, where they look like labels or cues. Whether any did."""
    stream, layout = analysis.stream, analysis.layout
    hidden = {item for _, first, end in layout.asides for item in range(first, end)}
    items = (
        sorted(hidden.intersection(stream.end.searchsorted(list(positions), "right").tolist()))
        if hidden
        else []
    )
    for token in analysis.tokens.at(stream.start[items]).tolist():
        doc.spans.setdefault(PINS, []).append(Span(doc, token, token + 1, _SPEECH))
    return bool(items)


def keep_only_spellings(doc: Doc, source: Doc) -> None:
    """Give a Doc the respellings of one with the same tokens, and no other pin."""
    kept = [
        (span.start, span.label_)
        for span in source.spans.get(PINS, ())
        if span.label_.startswith((_SAY, _SPEECH))
    ]
    doc.spans[PINS] = [Span(doc, at, at + 1, label) for at, label in kept]


def pin_spans(docs: Sequence[Doc]) -> Spans:
    return tuple(
        (index, span.start_char, span.end_char, span.label_)
        for index, doc in enumerate(docs)
        for span in doc.spans.data.get(PINS, ())
    )


def respellings(spans: Spans, tokens: Tokens) -> list[Respelling]:
    return [
        Respelling(tokens.doc_start[doc] + start, tokens.doc_start[doc] + end, label.removeprefix(_SAY))
        for doc, start, end, label in spans
        if label.startswith(_SAY)
    ]


def located(analysis: Analysis, spans: Spans) -> list[Pin]:
    """The pins that fix marks, each on its word."""
    pins = []
    for doc, start, end, label in spans:
        if label.startswith((_SAY, _SPEECH)):
            continue
        if not (match := _LABEL.fullmatch(label)):
            raise PinError(f"{label!r} in doc.spans[{PINS!r}] is no pin. Use spacy_chant.pin.")
        kind, value, origin = KINDS[match[1]], int(match[2]), analysis.tokens.doc_start[doc]
        if not (words := analysis.words_in(origin + start, origin + end)):
            raise PinError(f"The pin at character {start} is on something unspoken. Pin a word.")
        if match[3] is None:
            pins.append(Pin(kind, value, words[-1 if kind.unit == "word" else 0]))
            continue
        first, stop = analysis.syllable_start.searchsorted([origin + start, origin + end]).tolist()
        if (syllable := first + int(match[3])) >= stop:
            raise PinError(
                f"The pin on {analysis.text_of(words[0])!r} is on a syllable that it doesn't have."
            )
        pins.append(Pin(kind, value, int(analysis.syllables.owner[syllable]), syllable))
    return pins
