"""Chants as classes say them: no weak beats, even bars, and repeats alike."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_chant
from spacy_chant import from_marked, strip_marks, to_marked
from spacy_chant.marks.from_doc import marks_of
from spacy_chant.marks.kinds import BEAT, RESTS
from spacy_chant.pipeline.scoring import Comparison
from spacy_chant.prosody.speech_rules import as_spoken

WORDS = "cat the and birthday banana watermelon guitar university yes, stop! 7 B, twenty-one representation"
LINES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(
    lambda words: " ".join(words) + "!"
)
CHANTS = st.lists(LINES, min_size=1, max_size=4).flatmap(
    lambda lines: st.lists(st.sampled_from(lines), min_size=2, max_size=6)
)
PENTAMETER = """The *evening *settles *on the *quiet *farm, (clap)
And *weary *horses *wander *to the *stream; (clap)
The *children *sleep, se*cure from *every *harm, (clap)
While *silver *moonlight *falls a*cross their *dream. (clap)"""


def count(marked):
    return marked.count("*") + marked.count("(clap)")


@settings(max_examples=200)
@given(CHANTS)
def test_every_rhythm_on_offer_is_spoken_and_even_with_its_repeats_alike(nlp, lines):
    for alternative in nlp("\n".join(lines))._.chant_alternatives:
        marked = alternative["marked"].split("\n")
        assert count(alternative["marked"]) % 8 == 0
        assert all(count(line) % 2 == 0 for line in marked)
        assert len({line.replace(" (clap)", "") for line in marked}) == len(set(lines))
        marks = marks_of(nlp("\n".join(lines)), "chant")
        marks[BEAT][:] = alternative["beats"]
        assert (as_spoken(marks)[BEAT] == marks[BEAT]).all()


@pytest.mark.parametrize(
    "chant",
    [
        "*Monday, *Tuesday, *Wednesday. (clap)\n*Pizza on *Friday!\n*Pizza on *Friday!",
        "*P, *Q, *R, *S,\n*1, *2, *3, *4.",
        "*Stop! (clap) *Look at the *board.\n*Stop! (clap) *Look at the *door.",
        PENTAMETER,
    ],
)
def test_lists_letters_inner_rests_and_verse_are_predicted(predicted, chant):
    assert predicted(chant) == chant


@pytest.mark.parametrize(
    ("sung", "spoken"),
    [("*wa*ter", "*water (clap)"), ("birth*day", "*birthday"), ("*water*melon", "*water*melon")],
)
def test_a_tune_is_learned_and_scored_as_it_would_be_spoken(marked, sung, spoken):
    counts = Comparison(marked(spoken), marked(sung)).beats()
    assert len(set(counts["beat"])) == len(set(counts["rest"])) == 1
    assert (
        as_spoken(marks_of(marked(sung), "chant"))[RESTS] == marks_of(marked(spoken), "chant")[RESTS]
    ).all()


def test_a_pin_can_put_a_beat_on_a_weak_syllable(nlp):
    assert "birth*day" in to_marked(from_marked(nlp, "Happy birth*day,\nDear old friend.", fill=True))


def test_a_pin_carries_to_repeats_that_are_not_pinned_otherwise(nlp):
    def lines(marked):
        return to_marked(from_marked(nlp, marked, fill=True)).split("\n")

    first, _, third = lines("I like *the rain.\nSo do you.\nI like the rain.")
    assert "*the" in first and "*the" in third
    first, _, third = lines("I like *the rain.\nSo do you.\nI like ~the rain.")
    assert "*the" in first and "*the" not in third
    assert lines("Up *the hill, up the hill,\nDown we go.")[0].count("*the") == 2


def test_alternatives_include_another_beat_level(nlp):
    doc = nlp("Put your books upon the shelf,\nTry to do it by yourself.\n" * 2)
    counts = [alternative["marked"].count("*") for alternative in doc._.chant_alternatives]
    assert counts[0] == 16 and 8 in counts


@pytest.mark.parametrize("beats", [2, 3, 4, 5, 8])
def test_the_beats_to_a_line_can_be_fixed(beats):
    marked = to_marked(spacy_chant.load(beats=beats)(strip_marks(PENTAMETER) + "\nGood night."))
    assert [count(line) for line in marked.split("\n")] == [beats] * 5
    assert beats != 5 or marked.startswith(PENTAMETER.replace(" (clap)", ""))


def test_a_number_on_its_own_line_is_an_answer_unless_it_opens_a_verse(predicted):
    assert "*7." in predicted("How many cats?\n7.")
    assert "*2." not in predicted("1.\nGo home.\nSit down.\n2.\nStand up.")
