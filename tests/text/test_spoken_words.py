import pytest
from spacy.tokens import Doc

import spacy_chant


def stress_of(doc, word):
    """A digit for each of a word's syllables, with 1 for the strongest."""
    start = doc.text.index(word)
    levels = [
        level for token in doc.char_span(start, start + len(word)) for level in token._.syllable_levels or ()
    ]
    return "".join("01"[at == levels.index(max(levels))] for at in range(len(levels)))


@pytest.mark.parametrize(
    ("text", "word", "pattern"),
    [
        ("She didn’t call.", "didn’t", "10"),
        ("I wanna dance.", "wanna", "10"),
        ("WE CAN'T STAY LONG", "CAN'T", "1"),
        ("COME WITH US TO THE PARK", "US", "1"),
        ("He works for the BBC.", "BBC", "001"),
        ("They present the prizes.", "present", "01"),
        ("I got a present.", "present", "10"),
        ("That was an insult.", "insult", "10"),
        ("We import coffee.", "import", "01"),
        ("She is forty-six.", "forty-six", "001"),
        ("It opened in 1850.", "1850", "0010"),
        ("Come at 4:15.", "4:15", "001"),
        ("Lunch costs $9.", "$9", "010"),
        ("Dr. Lee is out.", "Dr.", "10"),
        ("We were singin' all night.", "singin'", "10"),
        ("My neighbour waved.", "neighbour", "10"),
    ],
)
def test_words_are_counted_and_stressed_as_they_are_said(nlp, text, word, pattern):
    assert stress_of(nlp(text), word) == pattern


def test_written_syllables_break_where_a_reader_would(nlp):
    assert [token._.syllable_texts for token in nlp("nothing without")] == [("noth", "ing"), ("with", "out")]


def test_a_split_word_has_its_syllables_where_they_start_and_its_rest_at_the_end(marked):
    does, not_, stop = marked("*does*n't. (clap)")
    assert (does._.syllable_texts, not_._.syllable_texts) == (("does",), ("n't",))
    assert (does._.chant_rests, not_._.chant_rests, stop._.chant_rests) == (0, 1, None)


@pytest.mark.parametrize("word", ["you're", "won't", "cannot", "thirty-two", "X-rays", "gonna"])
def test_no_slash_or_rest_falls_inside_a_spoken_word(word):
    doc = spacy_chant.load(pace="slow")(f"Well then {word} " * 6)
    inner = [token for token in doc if not token.whitespace_]
    assert inner
    assert not any(token._.phrase_boundary or token._.chant_rests for token in inner)


def test_a_clitic_joins_its_word_across_a_space(nlp):
    doc = nlp(Doc(nlp.vocab, words=["I", "do", "n't", "mind", "."]))
    assert [len(token._.syllable_texts or ()) for token in doc] == [1, 1, 0, 1, 0]


def test_an_unknown_name_is_flagged_and_can_be_respelt(nlp):
    assert [bool(token._.syllables_guessed) for token in nlp("Zorbalina sings")] == [True, False]
    doc = spacy_chant.from_marked(nlp, "Zorbalina sings", fill=True, say=["ZOR-ba-lina"])
    assert doc[0]._.syllable_texts == ("Zor", "ba", "lina")
    assert (stress_of(doc, "Zorbalina"), doc[0]._.syllables_guessed) == ("100", False)
    again = spacy_chant.from_marked(nlp, spacy_chant.to_marked(doc))
    assert again[0]._.syllable_texts == doc[0]._.syllable_texts


def test_a_function_word_takes_stress_where_speech_gives_it(nlp):
    assert nlp("There they are.")[2]._.stress_level == 4
    assert nlp("They are late.")[1]._.stress_level == 1


@pytest.mark.parametrize(
    "text", ["", " \n ", "?!...", "🙂🙂", "こんにちは、世界。", "https://example.com/a", "x" * 500]
)
def test_what_is_not_english_speech_holds_no_marks(nlp, annotations, text):
    doc = nlp(text)
    assert {value for values in annotations(doc).values() for value in values} <= {None}
    assert (doc._.chant_fits, doc._.chant_bars, doc._.prosodic_phrases) == (False, [], [])
    assert spacy_chant.to_marked(doc) == text


def test_a_japanese_gloss_changes_no_mark(nlp, by_syllable):
    glossed, plain = (
        nlp("I like peaches（もも）,\nI like plums すもも."),
        nlp("I like peaches,\nI like plums."),
    )
    assert by_syllable(glossed, "chant") == by_syllable(plain, "chant")
