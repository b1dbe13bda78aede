"""`to_marked(doc, "all")` loses nothing."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_chant import ChantError, from_marked, pin, strip_marks, to_marked
from spacy_chant.marks.to_notation import joined

WORDS = ["cat", "the", "and", "record", "banana", "thirteen", "don't", "Haruki", "twenty-one", "R&B", "idea"]
WORDS += ["51", "1990", "7:50", "$5", "Mr.", "USA", "____", "Monday:", "A:", "(clap)", "[clap]", "(x2)", "猫"]
WORDS += [*'.,?"*/^~#\\{}', "~{a-b}", "\n", "\n\n", "\r\n"]
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", " ", ""])), max_size=14).map(
    lambda pieces: "".join(word + space for word, space in pieces)
)
MARKS = [{"beat": True}, {"beat": False}, {"rests": 0}, {"rests": 2}, {"boundary": True}, {"boundary": False}]
MARKS += [{"level": level} for level in (1, 2, 3, 4)] + [{"say": None}] * 3
SPELLINGS = {"record": ["RE-cord", "re-CORD"], "Haruki": ["HA-ru-ki", "ha-RU-ki"], "idea": ["i-DEA", "IDEA"]}
PINS = st.lists(st.tuples(st.integers(0, 99), st.sampled_from(MARKS), st.integers(0, 5)), max_size=6)
SHOWN = ("syllable_texts", "syllable_beats", "chant_rests", "phrase_boundary", "syllable_levels")


def shown(doc):
    return doc.text, [[token._.get(name) for name in SHOWN] for token in doc]


def with_pins(nlp, text, pins):
    """The text with those of the pins that can hold."""
    doc = nlp(text)
    spoken = [token.i for token in doc if token._.syllable_texts]
    for place, marks, choice in pins if spoken else ():
        with suppress(ChantError):
            trial = doc.copy()
            token = trial[spoken[place % len(spoken)]]
            if "say" in marks:
                pin(token, say=SPELLINGS.get(token.text, "??")[choice % 2])
            else:
                pin(token, syllable=choice % len(token._.syllable_texts) if choice else None, **marks)
            doc = nlp(trial)
    return doc


@settings(max_examples=400)
@given(TEXTS, PINS)
def test_any_marked_doc_opens_with_the_same_text_and_marks(nlp, text, pins):
    doc = with_pins(nlp, text, pins)
    saved = to_marked(doc, "all")
    assert strip_marks(saved) == text
    assert shown(from_marked(nlp, saved)) == shown(doc)
    assert to_marked(from_marked(nlp, saved), "all") == saved


@pytest.mark.parametrize(
    "text",
    [
        "When the ^rain stopped, / we *^^walked. (clap)",
        "I *said 1990~{*^^nine-teen-nine-ty}.",
        "Re*cord a record~{re-*CORD}.",
        "*Jump *high! (clap) \\(clap)",
        "*Cats ~and *dogs",
        "*Go\nso~{so}: (clap) *swim",
        "^Once /(x2) ^^more",
        "# beats = none\nRead this first.\n\n*Go!\n*Go!",
        "^^This and~{+and} ~that.",
        "*A set{*a-b} or \\~{*c}",
    ],
)
def test_each_form_is_read_and_written(marked, text):
    assert to_marked(marked(text), "all") == text


@pytest.mark.parametrize("text", ["51 cats on the wall.", "It comes at 7:50."])
def test_a_numerals_marks_stay_on_their_syllables(nlp, text):
    assert shown(from_marked(nlp, to_marked(nlp(text), "all"), fill="unmarked")) == shown(nlp(text))


def test_one_use_of_a_word_is_respelt_alone(marked):
    doc = marked("Haruki~{HA-ru-ki} and ^^Haruki")
    assert (doc[0]._.syllable_levels, doc[2]._.syllable_levels) == ((2, 1, 1), (1, 4, 1))


def test_a_chant_left_with_no_beats_is_not_predicted(nlp):
    doc = nlp.make_doc("Please listen.")
    for token in doc[:2]:
        pin(token, beat=False)
    opened = from_marked(nlp, to_marked(nlp(doc), "all"), fill="unmarked")
    assert not any(token._.chant_stress for token in opened)


def test_joined_texts_are_each_read_on_their_own(nlp, marked):
    texts = ["# say = HA-ru-ki\n*Haruki *ran", "Ha*ruki *hid.", "*One, *two,\n\n*Three, *four."]
    doc = marked(joined(texts))
    assert [len(bar) for bar in doc._.chant_bars] == [2, 2, 4]
    assert [token._.syllable_beats for token in doc if token.text == "Haruki"] == [
        (True, False, False),
        (False, True, False),
    ]
    assert to_marked(doc, "all") == joined(texts)


@pytest.mark.parametrize("text", ["1990~{*nine-ty}", "cat .~{*cat}", "cat~{*DOG}"])
def test_braces_that_fit_no_word_are_refused(marked, text):
    with pytest.raises(ChantError, match="line 1|Can't say"):
        marked(text)
