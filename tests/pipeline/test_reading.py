import pytest
import spacy

import spacy_chant
from spacy_chant import ChantError, from_marked, pin, to_marked

LONG = "The farmer who lived at the top of the hill sold his eggs to the baker in the village every week."


@pytest.mark.parametrize(
    "text",
    [
        "When the ^bell rang, / everybody sat ^^down.",
        "You should calm ^^down a bit.",
        "I'll see you at ^^noon, then.",
        "We must get the ^^roof mended.",
        "Not the ^^blue folder. The ^^red folder.",
        "A: How ^^are you?\nB: ^^Fine, thanks. How are ^^you?",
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
    doc = nlp.make_doc("We all ran home, because it was raining.")
    assert nlp(doc)[3]._.phrase_boundary
    pin(doc[3], boundary=False)
    assert to_marked(nlp(doc), "reading") == "We all ran home, because it was ^^raining."


@pytest.mark.parametrize("text", ["^^She found ^^it.", "~She ~left.", "~She / left.", "^__^5"])
def test_contradictory_pins_are_refused(nlp, text):
    with pytest.raises(ChantError, match="contradict"):
        from_marked(nlp, text, fill=True)


@pytest.mark.parametrize("encoder", [True, False])
def test_fast_pace_leaves_no_very_long_phrase(encoder):
    text = (
        "The committee has decided to give the old library at the end of the main street to a group of local "
        "artists for use as a studio during the long summer holidays."
    )
    phrases = spacy_chant.load(pace="fast", encoder=encoder)(text)._.prosodic_phrases
    assert len(phrases) > 1 and max(map(len, phrases)) < 20


def test_the_crf_alone_never_runs_the_encoder(monkeypatch):
    monkeypatch.setattr("spacy_chant.prosody.joint.encoder_log_odds", None)
    doc = spacy_chant.load(encoder=False)("When the bell rang, everybody sat down.")
    assert to_marked(doc, "reading") == "When the ^bell rang, / everybody sat ^^down."


def test_doubt_is_on_the_hard_sentence_and_a_pin_ends_it(nlp):
    def doubt(doc):
        return max(token._.reading_doubt or 0 for token in doc)

    hard = nlp("The horse raced past the barn fell the old man the boats time flies like that")
    assert doubt(nlp("I like apples.")) < 0.2 < doubt(hard) <= 1
    for token in hard:
        pin(token, boundary=token._.phrase_boundary, level=max(token._.stress_level, 2))
    assert doubt(nlp(hard)) == 0
