import math

import numpy as np
import pytest
import spacy

from spacy_chant import ChantError, from_marked, pin, strip_marks, to_marked
from spacy_chant.pipeline.rerankers import rerankers
from spacy_chant.prosody.rhythms import Rhythms
from spacy_chant.text.analysis import analyse

FRUIT = "*Lemons, *melons, *limes. (clap)\n*Say them *seven *times. (clap)"


@pytest.mark.parametrize(
    "chant",
    [
        FRUIT,
        "A: *Where is your *brother?\nB: He's *out in the *rain.\n"
        "A: *Where is your *sister?\nB: She's *up in a *plane.",
        "The *snail is *climbing *up the *wall,\nI *hope he *doesn't *slip and *fall.",
    ],
)
def test_beats_and_rests_are_predicted(predicted, chant):
    assert predicted(chant) == chant


def test_chant_stress_alone_adds_no_rests():
    nlp = spacy.blank("en")
    nlp.add_pipe("chant_stress")
    doc = nlp(strip_marks(FRUIT))
    assert to_marked(doc) == FRUIT.replace(" (clap)", "")
    assert all((token._.chant_prob > 0.5) == token._.chant_stress for token in doc if token.is_alpha)


def test_bars_and_pickups(marked):
    doc = marked("The *bus is *late a*gain. (clap)\n*Wait!")
    assert [[beat["text"] for beat in bar] for bar in doc._.chant_bars] == [
        ["bus", "late", "gain", None],
        ["Wait"],
    ]
    assert doc._.chant_bars[0][2:] == [
        {"token": 4, "syllable": 1, "text": "gain"},
        {"token": 4, "syllable": None, "text": None},
    ]
    assert doc._.chant_pickups == [[{"token": 0, "syllable": 0, "text": "The"}]]
    assert not doc._.chant_fits


def test_alternatives_are_distinct_and_best_first(nlp):
    doc = nlp("What do you see?\nI see a bee.\nWhat do you hear?\nI hear a deer.")
    texts, scores = zip(*((reading["marked"], reading["score"]) for reading in doc._.chant_alternatives))
    assert texts[0] == to_marked(doc)
    assert len(set(texts)) == len(texts) > 1
    assert list(scores) == sorted(scores, reverse=True)


def test_one_line_keeps_its_natural_reading(nlp):
    doc = nlp("Pass the salt")
    assert (to_marked(doc), doc._.chant_fits) == ("*Pass the *salt", False)


@pytest.mark.parametrize("wrap", [" ", "\n"])
def test_prose_gets_no_rests(predicted, wrap):
    prose = (
        f"Although the committee had discussed the proposal on several{wrap}occasions, nobody was prepared to "
        f"accept responsibility for{wrap}the result. The report was eventually published in the autumn."
    )
    assert "(clap)" not in predicted(prose)


def test_pins_are_kept_and_the_bars_still_come_out_even(nlp):
    doc = from_marked(nlp, "~Lemons, melons, *and limes.\nSay them (clap) seven times.", fill=True)
    assert [doc[at]._.chant_stress for at in (0, 4)] == [False, True]
    assert doc[9]._.chant_rests == 1
    assert doc._.chant_fits


def test_a_pin_can_take_a_rest_away(nlp):
    doc = nlp(strip_marks(FRUIT))
    pin(doc[4], rests=0)
    assert nlp(doc)[4]._.chant_rests == 0


@pytest.mark.parametrize(
    ("at", "pins", "message"),
    [
        (0, [{"beat": True}, {"beat": False}], "contradict"),
        (0, [{"beat": True}, {"level": 1}], "contradict"),
        (0, [{"beat": True, "syllable": 2}], "syllable"),
        (1, [{"beat": True}], "unspoken"),
        (0, [{"say": "le-mons"}], "capitals"),
    ],
)
def test_impossible_pins_are_refused(nlp, at, pins, message):
    doc = nlp.make_doc(strip_marks(FRUIT))
    for values in pins:
        pin(doc[at], **values)
    with pytest.raises(ChantError, match=message):
        nlp(doc)


def interval_scores(nlp, unconstrained, *readings):
    analysis = analyse([nlp.make_doc("la " * len(unconstrained))])
    beats = np.array([[mark == "S" for mark in reading] for reading in (unconstrained, *readings)]).T
    return np.exp(rerankers.get("gaussian")()(analysis, Rhythms(beats[:, 1:], None, None), beats[:, 0]))[0]


def test_the_gaussian_score_follows_the_papers_equations(nlp):
    def density(length):  # the first reading's intervals are 1, 2 and 3 words: mean 2, variance 1
        return math.exp(-((length - 2) ** 2) / 2) / math.sqrt(2 * math.pi)

    expected = [(density(1) * density(2) * density(3)) ** (1 / 3), (density(2) * density(4)) ** (1 / 2)]
    assert interval_scores(nlp, "NSNSNN", "NSNSNN", "SNSNNN") == pytest.approx(expected)


@pytest.mark.parametrize(("unconstrained", "other"), [("SNSN", "SSSN"), ("SNNN", "SNSN")])
def test_the_gaussian_score_survives_zero_variance_and_one_interval(nlp, unconstrained, other):
    same, different = interval_scores(nlp, unconstrained, unconstrained, other)
    assert np.isfinite(same)
    assert same > different > 0


def test_the_papers_constraint_finds_eight_beats_or_falls_back():
    nlp = spacy.blank("en")
    nlp.add_pipe("chant_stress")
    nlp.add_pipe("chant_constraint", config={"metre": False, "reranker": "gaussian", "n_best": 20})
    doc = nlp("Put your hat upon your head,\nThen go back to bed.")
    assert doc._.chant_fits
    assert "(clap)" not in to_marked(doc)
    assert to_marked(nlp("Pass the salt")) == "*Pass the *salt"
