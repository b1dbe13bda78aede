from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_chant import ChantError, pin
from spacy_chant.text.analysis import analyse

WORDS = ["the", "cat", "didn't", "elephant", "record", "42", "$5", "Zorblax", "twenty-one", "I", "US", "A:"]
WORDS += ["(clap)", "____", *',.?"', "\n", "\n\n"]
UNICODE = st.text(st.characters(exclude_categories=["Cs"]), max_size=5)
TEXTS = st.lists(
    st.tuples(st.sampled_from(WORDS) | UNICODE, st.sampled_from([" ", " ", ""])), max_size=20
).map(lambda pieces: "".join(word + space for word, space in pieces))
PINS = st.sampled_from(
    [
        ("beat", True),
        ("beat", False),
        ("rests", 0),
        ("rests", 2),
        ("boundary", True),
        ("boundary", False),
        ("level", 1),
        ("level", 3),
        ("level", 4),
    ]
)


def check_invariants(doc):
    analysis = analyse([doc])
    levels = [level for token in doc for level in token._.syllable_levels or ()]
    assert len(levels) == analysis.syllables.size
    sentences = analysis.over_syllables(analysis.sentences)
    assert all(levels[start:end].count(4) == 1 for start, end in zip(sentences.starts, sentences.ends))
    if (
        len(set(analysis.first_token)) == analysis.size
    ):  # a token that holds two words can't show a pause in it
        for phrase in doc._.prosodic_phrases:
            assert sum(level >= 3 for token in phrase for level in token._.syllable_levels or ()) == 1
    if analysis.stanzas.count == 1:
        count = sum(sum(token._.syllable_beats or ()) + (token._.chant_rests or 0) for token in doc)
        count += analysis.leading_rests[0]
        assert doc._.chant_fits == (count > 0 and count % 8 == 0)
        assert sum(map(len, doc._.chant_bars)) == count


@settings(max_examples=300)
@given(TEXTS)
def test_any_text_gets_well_formed_marks(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    check_invariants(doc)


@settings(max_examples=60)
@given(st.lists(TEXTS, min_size=2, max_size=8))
def test_a_text_gets_the_same_marks_alone_and_in_any_batch(nlp, texts):
    assert [doc.user_data for doc in nlp.pipe(texts * 4)] == [nlp(text).user_data for text in texts] * 4


@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(st.sampled_from(["the", "water", "ran", "away,", "home.", "fast\n"]), st.none() | PINS),
        min_size=1,
        max_size=12,
    )
)
def test_pins_are_honoured_or_refused_as_contradictory(nlp, words):
    doc = nlp.make_doc(" ".join(word for word, _ in words))
    pinned = [
        (token, *chosen)
        for token, (_, chosen) in zip((token for token in doc if token.is_alpha), words)
        if chosen
    ]
    for token, kind, value in pinned:
        pin(token, **{kind: value})
    try:
        nlp(doc)
    except ChantError:
        assert any(kind in ("level", "boundary") for _, kind, _ in pinned)
        return
    check_invariants(doc)
    names = {
        "beat": "chant_stress",
        "rests": "chant_rests",
        "boundary": "phrase_boundary",
        "level": "stress_level",
    }
    for token, kind, value in pinned:
        assert token._.get(names[kind]) in ((3, 4) if (kind, value) == ("level", 3) else (value,))
