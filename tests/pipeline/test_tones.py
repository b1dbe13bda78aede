import re
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

import spacy_chant
from spacy_chant import ChantError, from_marked, pin, to_marked
from spacy_chant.render.view import view_of
from spacy_chant.training.adapting import adapt_pipeline
from spacy_chant.training.corpus import read_corpus

ROOT = Path(__file__).parents[2]
ARROW = {"fall": "↘", "rise": "↗", "fall-rise": "↘↗"}


def arrows(doc):
    return " ".join(ARROW[token._.tone] for token in doc if token._.tone)


def reasons(doc):
    words = [
        word
        for stanza in view_of(doc, "reading")["stanzas"]
        for line in stanza["lines"]
        for word in line["words"]
    ]
    return [reason for word in words for reason in word["reasons"].values()]


@pytest.mark.parametrize(
    "marked",
    [
        "The shop shuts at ^^↘six.",
        "What a big ^^↘fish!",
        "Have you fed the ^^↗cat?",
        "Where did you put the ^^↘keys?",
        "You painted it ^^↗what?",
        "Do you know where the ^^↗bank is?",
        "I wonder where the ^^↘bank is.",
        "Is it a ^↗frog / or a ^^↘toad?",
        "I packed ^↗socks, / ^↗boots / and a ^^↘hat.",
        "If it ^↘↗snows, / we will ^^↘ski.",
        "It's a wonderful ^^↘view, / ^↘isn't it?",
        "You didn't lose the ^^↘map, / ^↗did you?",
        "^↘↗Nina, / shut the ^^↘gate.",
        '"Are you ^^↗cold?" asked Ben.',
        "Where's my ^^↘pen? Where's my ^^↘pen?",
        "A: Why did you ^^↘stop?\nB: Why did I ^^↗stop?",
        "do you like ^^↗rice",
    ],
)
def test_tones_are_those_that_textbooks_teach(nlp, marked):
    doc = from_marked(nlp, re.sub("[↘↗]", "", marked), "unmarked")
    assert arrows(doc) == " ".join(re.findall("[↘↗]+", marked))


def test_every_nucleus_has_a_tone_and_nothing_else_does(nlp):
    doc = nlp("When twenty-one guests came, we didn't. Why not?")
    assert [bool(token._.tone) for token in doc] == [(token._.stress_level or 0) > 2 for token in doc]


def test_the_test_split_keeps_its_figure(nlp):
    gold = [passage.doc for passage in read_corpus(nlp, [ROOT / "assets/reading/test/exchanges.chant"])]
    predicted = nlp.get_pipe("intonation").pipe(doc.copy() for doc in gold)
    assert nlp.get_pipe("intonation").scorer(map(Example, predicted, gold))["tone_acc"] > 0.95


def test_a_pinned_tone_makes_a_nucleus_and_is_saved(nlp):
    doc = nlp.make_doc("She found the key.")
    pin(doc[1], tone="fall-rise")
    saved = to_marked(nlp(doc), "all")
    assert "^↘↗found" in saved and "↘" not in to_marked(doc, "reading")
    assert arrows(from_marked(nlp, saved)) == arrows(doc)
    assert reasons(doc) == []


@pytest.mark.parametrize("fill", [False, True, "unmarked"])
def test_a_written_tone_stays(nlp, fill):
    assert arrows(from_marked(nlp, "Is it ^^↘far? It ^^↗\ufe0fis.", fill)) == "↘ ↗"


def test_an_arrow_with_no_caret_is_text(nlp):
    assert from_marked(nlp, "Is it ^^far? ↗").text == "Is it far? ↗"


@pytest.mark.parametrize("marks", [{"tone": "up"}, {"tone": "rise", "level": 1}])
def test_a_tone_that_cannot_hold_is_an_error(nlp, marks):
    doc = nlp.make_doc("Go home.")
    with pytest.raises(ChantError):
        pin(doc[0], **marks)
        nlp(doc)


def test_with_no_nuclei_there_are_no_tones():
    nlp = spacy.blank("en")
    nlp.add_pipe("intonation")
    assert nlp("Is it far?").user_data == {}


def test_a_teachers_own_tones_are_learned(tmp_path):
    nlp, nouns = spacy_chant.load(encoder=False), ["cat", "dog", "pen", "cup", "hat", "bag", "key", "map"] * 3
    path = tmp_path / "mine.chant"
    path.write_text("".join(f"# one\nWhere is the ^^↗{noun}?\n\n" for noun in nouns), encoding="utf-8")
    assert "intonation: learned from 24 marked texts" in list(adapt_pipeline(nlp, read_corpus(nlp, [path])))
    assert arrows(nlp("Where is the box? Shut the box.")) == "↗ ↘"


def test_an_earlier_pipeline_gets_tones():
    assert arrows(spacy_chant.load(ROOT / "tests/fixtures/format-1/pipeline")("Is it far?")) == "↗"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("We waited at the bus stop.", ["compound"]),
        ("Do you like jam? I love jam.", ["yes/no question", "already mentioned"]),
        ("When it rains, we read.", ["more to come"]),
        ("We like the park.", []),
    ],
)
def test_a_mark_that_is_not_the_default_says_why(nlp, text, why):
    assert reasons(nlp(text)) == why


@pytest.mark.parametrize(
    ("text", "word", "sounds"),
    [
        ("I can swim. Yes, I can.", "can", ["kən", "kæn"]),
        ("I can't swim.", "ca", ["kænt"]),
        ("Put the egg in the pan for the hour.", "the", ["ði", "ðə", "ði"]),
        ("Look at me. What are you looking at?", "at", ["ət", "æt"]),
        ("We have to go. We have a cat. We have eaten.", "have", ["hæf", "hæv", "həv"]),
        ("He says that he knows that man.", "that", ["ðət", "ðæt"]),
        ("Tell him the way. Then he left.", "him", ["ɪm"]),
        ("Where do they do the washing?", "do", ["də", "du"]),
    ],
)
def test_function_words_are_weak_or_strong_by_their_place(nlp, text, word, sounds):
    assert [token._.ipa for token in nlp(text) if token.text == word] == sounds


def test_words_link_only_inside_a_phrase(nlp):
    doc = from_marked(nlp, "Pick it ^up, / Ann, and feed that ^^tiger now.", "unmarked")
    assert [token.text for token in doc if token._.linked] == ["Pick", "it", "that"]
    assert (doc[3]._.ipa, doc[3]._.linked) == (None, None)
