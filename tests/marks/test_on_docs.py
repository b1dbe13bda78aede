"""Marks stay true while a Doc is changed, pinned, unpinned and stored."""

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_chant
from spacy_chant import ChantError, from_marked, pin, to_marked
from spacy_chant.marks import batch
from spacy_chant.render import building
from spacy_chant.text import tokens

TRIP = "We flew to New York City,\nAnd they don't mind at all."
LONG = "The farmer who lived at the top of the hill sold his eggs to the baker in the village every week."


def pipeline(*names):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name)
    return nlp


def merged(doc, *spans):
    with doc.retokenize() as retokenizer:
        for start, end in spans:
            retokenizer.merge(doc[start:end])
    return doc


def test_merged_tokens_keep_their_marks(nlp):
    before, doc = nlp(TRIP), merged(nlp(TRIP), (3, 6), (10, 12))
    assert to_marked(doc, "all") == to_marked(before, "all")
    assert doc[3]._.syllable_texts == ("New", "York", "Ci", "ty")
    assert doc[3]._.syllable_beats == tuple(beat for token in before[3:6] for beat in token._.syllable_beats)
    assert (doc[3]._.stress_level, doc[3]._.phrase_boundary) == (
        max(t._.stress_level for t in before[3:6]),
        True,
    )
    assert spacy_chant.export(doc, "json") == spacy_chant.export(before, "json")


def test_a_run_after_merging_leaves_nothing_of_the_old_tokens(nlp):
    assert nlp(merged(nlp(TRIP), (3, 6))).user_data == nlp(merged(nlp.make_doc(TRIP), (3, 6))).user_data


def test_splitting_keeps_the_marks_or_says_why_not(nlp):
    word, words = nlp("I like bananas"), nlp(merged(nlp.make_doc("I like ice cream"), (2, 4)))
    expected = to_marked(word, "all")
    with word.retokenize() as retokenizer:
        retokenizer.split(word[2], ["ba", "nanas"], [word[1]] * 2)
    with words.retokenize() as retokenizer:
        retokenizer.split(words[2], ["ice ", "cream"], [words[1]] * 2)
    assert to_marked(word, "all") == expected
    with pytest.raises(ChantError, match="split"):
        to_marked(words)


@pytest.mark.parametrize("write", [to_marked, spacy_chant.export])
def test_a_doc_that_lost_its_marks_in_a_docbin_says_so(nlp, write):
    (doc,) = DocBin().from_bytes(DocBin(docs=[nlp(TRIP)]).to_bytes()).get_docs(nlp.vocab)
    with pytest.raises(ChantError, match="store_user_data"):
        write(doc)


@pytest.mark.parametrize(
    "names", [["chant_stress", "chant_constraint"], ["stress_level"], ["phrase_boundary", "stress_level"]]
)
@pytest.mark.parametrize("marks", [{"say": "FARMER"}, {"boundary": True}, {"level": 4}, {"beat": False}])
def test_unpinning_is_as_if_never_pinned(names, marks):
    nlp = pipeline(*names)
    for doc in (nlp.make_doc(LONG), nlp(LONG)):
        pin(doc[1], **marks)
        doc = Doc(nlp.vocab).from_bytes(nlp(doc).to_bytes())
        del doc.spans["chant_pins"]
        assert nlp(doc).user_data == nlp(LONG).user_data


def test_unpinning_gives_back_the_boundaries_that_a_doc_came_with():
    nlp = pipeline("stress_level")
    doc = from_marked(nlp, "The dog / ate my lunch.")
    pin(doc[2], boundary=True)
    assert [token.i for token in nlp(doc) if token._.phrase_boundary] == [1, 2, 4]
    del doc.spans["chant_pins"]
    assert [token.i for token in nlp(doc) if token._.phrase_boundary] == [1, 4]


@Language.component("drop_first_beat")
def drop_first_beat(doc):
    next(token for token in doc if token._.chant_stress)._.chant_stress = False
    to_marked(doc)  # a batch of its own, in the middle of the pipeline's
    return doc


def test_a_change_between_the_chant_components_leaves_the_doc_consistent():
    plain, meddled = (
        pipeline("chant_stress", "chant_constraint"),
        pipeline("chant_stress", "drop_first_beat", "chant_constraint"),
    )
    assert [doc.user_data for doc in meddled.pipe([TRIP, LONG])] == [
        plain(text).user_data for text in (TRIP, LONG)
    ]


def test_setting_a_tokens_syllables_sets_its_own_value(nlp):
    doc = nlp("Bananas")
    doc[0]._.syllable_beats = (False, False, False)
    assert (doc[0]._.chant_stress, to_marked(doc)) == (False, "Bananas")


def test_turns_titles_and_list_items_end_sentences_whatever_a_parser_says(nlp):
    doc = nlp.make_doc("Our Day\n\nA: Do you mind?\nB: Not at all.\n1. Eat it\n2. Go home")
    for token in doc:
        token.is_sent_start = token.i == 0
    assert sum(token._.stress_level == 4 for token in nlp(doc)) == 5


def test_spans_share_one_view_until_their_marks_change(nlp, monkeypatch):
    doc, built, build = nlp("Cats purr. Dogs bark. Birds sing."), [], building._views
    monkeypatch.setattr(building, "_views", lambda *arguments: built.append(1) or build(*arguments))
    before = [spacy_chant.export(doc[at : at + 3], "json") for at in (0, 3, 6)]
    assert len(built) == 1
    doc[3]._.chant_stress = not doc[3]._.chant_stress
    assert spacy_chant.export(doc[3:6], "json") != before[1]


def test_a_long_run_of_endings_stays_one_unspoken_token(nlp):
    assert [token._.stress_level for token in nlp("Hello cat" + "'s" * 5000)] == [4, None]


def test_a_long_doc_is_marked_in_windows_with_the_same_result(nlp, monkeypatch):
    def marked_twice():
        doc = from_marked(nlp, f"{TRIP}\n\nA: Who *is ^^there?\nB: {LONG}\n\n" * 12, fill=True)
        first = dict(doc.user_data)
        del doc.spans["chant_pins"]
        return first, to_marked(doc, "all"), nlp(doc).user_data

    whole = marked_twice()
    monkeypatch.setattr(batch, "LONG_DOC", 100)
    monkeypatch.setattr(tokens, "WINDOW", 100)
    assert marked_twice() == whole
    paragraph = nlp(f"{LONG} " * 20)
    assert sum(token._.stress_level == 4 for token in paragraph) == 20
