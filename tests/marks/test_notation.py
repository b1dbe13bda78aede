import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spacy_chant import ChantError, from_marked, strip_marks, to_marked

PIECES = [
    "cat",
    "banana",
    "don't",
    "1990",
    "A: ",
    "the",
    ".",
    ",",
    '"',
    "—",
    "(clap)",
    "[clap]",
    "(x2)",
    "____",
    "猫",
]
PIECES += [*"*/^~#\\＊(", " ", " ", " ", " ", "\t", "\n", "\n\n", "\r\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("A ba*nana in the *wa*ter. (clap) (clap)", "chant"),
        ("# a comment\n*Yes, in **1990!\n\n# another\n*No. (clap)\n", "chant"),
        ('After ^tea, / "we" read a maga^^zine.', "reading"),
        ("Not ^thirty, / th^^irteen.", "reading"),
        ("*Two \\* *two \\/ \\^ \\~ and/or #1", "chant"),
    ],
)
def test_marks_are_taken_as_written(marked, text, style):
    assert to_marked(marked(text), style) == text
    assert marked(text).text == strip_marks(text)


def test_a_stress_mark_before_a_word_goes_to_its_stressed_syllable(marked):
    assert to_marked(marked("a ^^guitar"), "reading") == "a gui^^tar"


def test_a_beat_goes_to_the_syllable_of_the_next_vowel(marked):
    assert to_marked(marked("mor*ning")) == to_marked(marked("morn*ing"))


def test_the_pipeline_never_reads_marks_in_plain_text(nlp, by_syllable):
    assert by_syllable(nlp("I want *an ~egg"), "chant") == by_syllable(nlp("I want an egg"), "chant")


def test_only_unmarked_chants_and_sentences_are_predicted(nlp, predicted):
    plain = "Open the window,\nOpen the door."
    doc = from_marked(nlp, f"Open *the window,\nOpen the door.\n\n{plain}", fill="unmarked")
    assert to_marked(doc) == f"Open *the window,\nOpen the door.\n\n{predicted(plain)}"
    doc = from_marked(nlp, "^^We like soup. It rained.", fill="unmarked")
    assert to_marked(doc, "reading") == "^^We like soup. It ^^rained."


@pytest.mark.parametrize("text", ["two * two", "cat*", "**cat", "^^^cat", "~^cat", "*~cat", "*猫"])
def test_a_malformed_mark_is_reported_with_its_line(marked, text):
    with pytest.raises(ChantError, match="line 4"):
        marked(f"# comment\nfine\n\n{text}")


@settings(max_examples=300)
@given(TEXTS, st.sampled_from(["chant", "reading"]))
@example("o[clap]5", "chant")  # two words and a rest in one token
@example("o!5 l", "reading")  # a sentence that ends inside a token
def test_marked_output_reads_back_and_is_written_the_same(nlp, text, style):
    written = to_marked(nlp(text), style)
    again = from_marked(nlp, written)
    assert to_marked(again, style) == written
    assert again.text.replace(" (clap)", "") == text.replace(" (clap)", "")


@settings(max_examples=300)
@given(TEXTS, st.sampled_from([False, True, "unmarked"]))
def test_any_input_gives_a_doc_or_a_message(nlp, text, fill):
    try:
        doc = from_marked(nlp, text, fill)
    except ChantError as error:
        assert "line" in str(error) or "pin" in str(error)
    else:
        assert doc.text == strip_marks(text)
