import pytest
import spacy

import spacy_chant
from spacy_chant import ChantError, from_marked, pin, to_marked

LONG = "The farmer who lived at the top of the hill sold his eggs to the baker in the village every week."


@pytest.mark.parametrize(
    "text",
    [
        "When the ^music stopped, / everybody sat ^^down.",
        "I've lost my ^^door key.",
        "He bought a leather ^^belt.",
        "Who were you ^^shouting at?",
        "Please switch it ^^on.",
        "She has an e^^xam tomorrow.",
        "Wash your ^^hands, Maya.",
        '"We\'re ^^lost," said Ivan.',
        "I've ^^dropped something.",
        "^No, / she ^^doesn't.",
        "Do you want some ^^cheese? I ^^hate cheese.",
        "Who fed the ^^goat? ^^Nina fed the goat.",
        "Your ^^taxi has arrived.",
        "We saw ^lions, / ^tigers / and ^^bears.",
    ],
)
def test_slashes_and_stresses_are_predicted(predicted, marked, text):
    assert predicted(text, "reading") == to_marked(marked(text), "reading")


def test_the_four_levels(nlp):
    doc = from_marked(nlp, "After ^dinner / we washed the ^^dishes.", fill=True)
    assert [token._.syllable_levels for token in doc] == [(2, 1), (3, 1), (1,), (2,), (1,), (4, 1), None]
    assert [phrase.text for phrase in doc._.prosodic_phrases] == ["After dinner", "we washed the dishes"]


@pytest.mark.parametrize("text", [LONG, LONG.replace("farmer", "^farmer").replace("lived", "^lived")])
def test_a_slower_pace_keeps_every_slash_and_adds_more(text):
    fast, natural, slow = (
        {
            token.i
            for token in from_marked(spacy_chant.load(pace=pace), text, fill=True)
            if token._.phrase_boundary
        }
        for pace in ("fast", "natural", "slow")
    )
    assert fast <= natural <= slow
    assert fast < slow


def test_stress_level_alone_finds_the_phrases(nlp, annotations):
    alone = spacy.blank("en")
    alone.add_pipe("stress_level")
    for name in ("phrase_boundary", "syllable_levels"):
        assert annotations(alone(LONG))[name] == annotations(nlp(LONG))[name]


@pytest.mark.parametrize(
    ("pinned", "filled"),
    [
        ("^^She found the key.", "^^She found the key."),
        ("She found the ~key.", "She ^^found the key."),
        ("She found / the key.", "She ^found / the ^^key."),
        ("^She ^found it.", "^She / ^^found it."),
    ],
)
def test_the_rest_adapts_to_a_pin(predicted, pinned, filled):
    assert predicted(pinned, "reading", fill=True) == filled


def test_a_pin_can_take_a_slash_away(nlp):
    doc = nlp.make_doc("We all ran home because it was raining.")
    assert nlp(doc)[3]._.phrase_boundary
    pin(doc[3], boundary=False)
    assert to_marked(nlp(doc), "reading") == "We all ran home because it was ^^raining."


@pytest.mark.parametrize("text", ["^^She found ^^it.", "~She ~left.", "~She / left.", "^__^5"])
def test_contradictory_pins_are_refused(nlp, text):
    with pytest.raises(ChantError, match="contradict"):
        from_marked(nlp, text, fill=True)
