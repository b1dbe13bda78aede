import re
import textwrap

import pytest

import spacy_chant

CHANT = """Where's my pencil? Where's my pen?
Look inside your bag again.
Here's my ruler, here's my glue.
I can't find my other shoe."""
PARAGRAPH = (
    "When the rain stopped, the children ran out to the old wooden bridge. They couldn't see the little boat "
    'that their grandfather had made for them. "It has sunk," said the youngest boy.'
)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(33, 127)}

FORMS = {
    "curly": lambda text: re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’"),
    "modifier apostrophe": lambda text: text.replace("'", "ʼ"),
    "acute apostrophe": lambda text: text.replace("'", "´"),
    "CRLF and BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "capitals": str.upper,
    "lower case": str.lower,
    "full-width letters": lambda text: text.translate(FULL_WIDTH),
    "full-width punctuation": lambda text: re.sub(
        r"([,.?]) ", lambda found: found[1].translate(FULL_WIDTH), text
    ),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "one line": lambda text: text.replace("\n", " "),
    "trailing spaces": lambda text: text.replace("\n", "  \n") + " ",
    "bullets": lambda text: "• " + text.replace("\n", "\n• "),
    "dashes": lambda text: "- " + text.replace("\n", "\n- "),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("text", "style"), [(CHANT, "chant"), (PARAGRAPH, "reading")])
def test_a_text_gets_the_same_marks_however_it_is_typed(nlp, by_syllable, form, text, style):
    typed = FORMS[form](text)
    doc = nlp(typed)
    assert by_syllable(doc, style) == by_syllable(nlp(text), style)
    assert spacy_chant.strip_marks(spacy_chant.to_marked(doc, style)) == typed


def test_a_chant_needs_no_punctuation(nlp, by_syllable):
    assert by_syllable(nlp(re.sub("[,.?]", "", CHANT)), "chant") == by_syllable(nlp(CHANT), "chant")


def test_capitals_part_the_sentences_of_a_paragraph_with_no_punctuation(nlp):
    doc = nlp("The shop was shut We walked home Nobody spoke")
    assert [token.text for token in doc if token._.stress_level == 4] == ["shut", "home", "spoke"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_hard_wrapped_prose_gets_the_same_slashes(nlp, by_syllable, gap):
    wrapped = textwrap.fill(PARAGRAPH, 60).replace("\n", gap)
    assert by_syllable(nlp(wrapped), "reading") == by_syllable(nlp(PARAGRAPH), "reading")


@pytest.mark.parametrize("label", ["A:", "Teacher:", "Chorus:", "Group 1:", "Kenji:", "1.", "(2)"])
@pytest.mark.parametrize("cue", ["(x2)", "[stand up]", "(repeat)"])
def test_labels_and_cues_are_never_spoken(nlp, by_syllable, label, cue):
    assert by_syllable(nlp(f"{label} {CHANT} {cue}"), "chant") == by_syllable(nlp(CHANT), "chant")


@pytest.mark.parametrize("text", ["Remember: bring a coat.", "Clap your hands.", "We (all of us) sang."])
def test_ordinary_words_like_them_are_spoken(nlp, text):
    assert all(token._.syllable_texts for token in nlp(text) if token.is_alpha)


@pytest.mark.parametrize(("cue", "count"), [("(clap)", 1), ("[clap]", 1), ("(Clap)", 1), ("(clap, clap)", 2)])
def test_a_clap_cue_is_a_given_rest(nlp, cue, count):
    doc = nlp(f"Who's there? {cue} It's me.")
    assert doc[2]._.chant_rests == count
    assert spacy_chant.to_marked(doc).count("lap") == cue.count("lap")


def test_claps_before_the_first_word_are_counted(marked):
    doc = marked("(clap) (clap) *Here we *go, *one, *two, *three, *four")
    assert doc._.chant_fits
    assert spacy_chant.to_marked(doc).startswith("(clap) (clap) *Here")


def test_a_blank_holds_one_beat(nlp):
    doc = nlp("My name is ____.")
    assert [beat for token in doc[3:] for beat in token._.syllable_beats or ()] == [True]


def test_a_title_takes_no_beats_and_each_chant_is_counted_alone(predicted):
    other = "Up the stairs,\nDown the hall,\nRound the desk,\nTouch the wall."
    whole = predicted(f"Lost and Found\n\n{CHANT}\n\n{other}")
    assert whole == f"Lost and Found\n\n{predicted(CHANT)}\n\n{predicted(other)}"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Mr. Ito met J. Smith at 9 a.m. They talked.", 2),
        ('"Run!" shouted Ana. "Why?" the old man asked.', 2),
        ("Our Solar System\nPlanets go round the sun.", 2),
        ("So am I. Are you?", 2),
        ("It cost $3.50 in the U.S. last year.", 1),
    ],
)
def test_sentences_are_found(nlp, text, count):
    assert sum(token._.stress_level == 4 for token in nlp(text)) == count
