import pytest
import spacy

import spacy_chant
from spacy_chant.errors import ChantError
from spacy_chant.render import export
from spacy_chant.render.building import views_of
from spacy_chant.render.view import view_of


def lines(view):
    return [
        [view["text"][each["start"] : each["end"]] for each in stanza["lines"]] for stanza in view["stanzas"]
    ]


def beats(view):
    words = [word for stanza in view["stanzas"] for line in stanza["lines"] for word in line["words"]]
    syllables = [each for word in words for each in word["syllables"] if each["beat"] is not None]
    return [(each["beat"], view["text"][each["start"] : each["end"]]) for each in syllables]


def test_each_stanza_is_counted_on_its_own(marked):
    view = view_of(marked("Our Song\n\nA: *Up, (clap) *down,\n*round. (clap)\n\n[clap] *Stop!\n*Go!"))
    assert lines(view) == [["Our Song"], ["A: Up, down,", "round."], ["[clap] Stop!", "Go!"]]
    assert [(each["title"], each["lead_rests"], each["beats"]) for each in view["stanzas"]] == [
        (True, 0, 0),
        (False, 0, 5),
        (False, 1, 3),
    ]
    assert beats(view) == [(0, "Up"), (2, "down"), (3, "round"), (1, "Stop"), (2, "Go")]
    assert [line["speaker"] for line in view["stanzas"][1]["lines"]] == ["A", "A"]


def test_hard_wrapped_prose_is_one_line(marked):
    doc = marked("The bus was ^late / and we\nmissed the ^^film.\nKen: ^^Sorry.")
    assert lines(view_of(doc, "reading")) == [["The bus was late and we\nmissed the film.", "Ken: Sorry."]]


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_docs_have_the_same_views_together_as_alone(nlp, chant, reading, style):
    docs = [nlp(text) for text in (chant.text, "", "ねこ", reading.text, "B: [clap] 25  cats\n")] * 2
    together = views_of(docs, style)
    assert together == [view_of(doc, style) for doc in docs]
    assert [view["text"] for view in together] == [doc.text for doc in docs]


def test_a_span_counts_from_its_own_start(chant):
    view = view_of(chant.char_span(chant.text.index("It's"), len(chant.text)))
    assert lines(view) == [["It's hanging behind the door."]]
    assert beats(view) == [(0, "hang"), (1, "hind"), (2, "door")]
    assert view["stanzas"][0]["beats"] == 4 and view["stanzas"][0]["lines"][0]["speaker"] == "Ben"


def test_a_span_keeps_whole_words_and_invents_no_sentence_end(marked, reading):
    assert view_of(marked("I *don't *know")[1:2])["text"] == "don't"
    shown = export(reading[:4], "text", "reading", {"marks": "capitals"})
    assert shown == "On MONday / we fixed\n"
    assert view_of(reading[:], "reading") == view_of(reading, "reading")
    assert view_of(reading[2:2], "reading")["stanzas"] == []


def test_slashes_are_shown_without_stress_levels():
    nlp = spacy.blank("en")
    nlp.add_pipe("phrase_boundary")
    doc = nlp("It rained.")
    assert export(doc, "text", "reading", {"legend": False}) == "It rained. //\n"
    with pytest.raises(ChantError, match="no chant marks"):
        spacy_chant.render(doc)
