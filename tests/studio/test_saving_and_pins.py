"""The page and the library agree on pins, and My work keeps everything."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_chant
from spacy_chant import ChantError

TEXT = "I like R&B music in 1990, (clap)\nbut Haruki doesn't. Record a record."
VALUES = {"beat": [0, 1], "rests": [0, 1, 2], "boundary": [0, 1], "level": [1, 2, 3, 4], "tone": [1, 2, 3]}
KINDS = {"chant": ["beat", "rests"], "reading": ["boundary", "level", "tone"]}
CHOICES = st.lists(st.tuples(*[st.integers(0, 99)] * 4), max_size=8)


def words(answer):
    return [
        word for stanza in answer["view"]["stanzas"] for line in stanza["lines"] for word in line["words"]
    ]


def pins_from(api, choices, kinds):
    found = words(api.mark(text=TEXT))
    pins = []
    for place, which, value, syllable in choices:
        word, kind = found[place % len(found)], kinds[which % len(kinds)]
        pins.append({"word": word["start"], "kind": kind, "value": VALUES[kind][value % len(VALUES[kind])]})
        if syllable % 3 or TEXT[word["start"]] in "R&B":  # a token of several words needs a syllable
            pins[-1]["syllable"] = syllable % len(word["syllables"])
    return pins


def in_the_library(nlp, api, pins, style):
    starts = {
        word["start"]: [each["start"] for each in word["syllables"]] for word in words(api.mark(text=TEXT))
    }
    everywhere, doc = [start for each in starts.values() for start in each], nlp.make_doc(TEXT)
    for pin in pins:
        own, index = starts[pin["word"]], pin.get("syllable")
        (token,) = doc.char_span(own[index or 0], own[index or 0] + 1, alignment_mode="expand")
        if index is not None:
            index += everywhere.index(own[0]) - sum(start < token.idx for start in everywhere)
        spacy_chant.pin(token, syllable=index, **{pin["kind"]: pin["value"]})
    return spacy_chant.to_marked(nlp(doc), style)


@settings(max_examples=60)
@given(CHOICES, st.sampled_from(list(KINDS)))
def test_the_page_and_the_library_give_the_same_marks_for_the_same_pins(api, nlp, choices, style):
    pins = pins_from(api, choices, KINDS[style])
    answer = api.mark(text=TEXT, style=style, pins=pins)
    unused = {each["pin"] for each in answer["unused"]}
    assert answer["marked"] == in_the_library(
        nlp, api, [p for age, p in enumerate(pins) if age not in unused], style
    )
    if unused:
        with pytest.raises(ChantError, match="contradicts"):
            in_the_library(nlp, api, pins, style)


def marks(api, draft, style):
    answer = api.mark(**{**draft, "style": style})
    return answer["view"]["text"], [{**word, "doubt": None, "reasons": None} for word in words(answer)]


@settings(max_examples=30)
@given(CHOICES, st.sampled_from(list(KINDS)))
def test_my_work_opens_with_the_same_text_and_marks_in_both_styles(api, choices, style):
    pins = [
        *pins_from(api, choices, list(VALUES)),
        {"word": TEXT.rindex("record"), "kind": "say", "value": "re-CORD"},
    ]
    draft = {"text": TEXT, "style": style, "pins": pins, "say": ["HA-ru-ki"]}
    file = api.post("export", **draft, format="marked").body
    opened = api.open(file, f"mine.chant&as_written={len(choices) % 2}").json
    for each in KINDS:
        assert marks(api, opened, each) == marks(api, draft, each)


def test_a_pause_with_no_room_is_listed_as_unused(api):
    answer = api.mark(
        text="I like R&B music.", style="reading", pins=[{"word": 7, "kind": "boundary", "value": 1}]
    )
    assert [each["pin"] for each in answer["unused"]] == [0]


@pytest.mark.parametrize("content", ["*7 " * 30_000, "*777777 " * 2_500, "*a" + " (clap)" * 70])
def test_a_file_with_too_many_marks_gets_one_message(api, content):
    answer = api.open(content)
    assert answer.status in (413, 422) and answer.json["error"].startswith("Can't open")
