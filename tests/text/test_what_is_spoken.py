import pytest

from spacy_chant import from_marked, pin, to_marked
from spacy_chant.render.view import view_of

VERSE = "Pears and plums,\nfingers and thumbs."


def unspoken(doc):
    """Titles and labels, in order."""
    found = []
    for stanza in view_of(doc)["stanzas"]:
        for line in stanza["lines"]:
            found += [
                doc.text[part["start"] : part["end"]]
                for part in ([line] if stanza["title"] else line["labels"])
            ]
    return found


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *(
            (f"{title}\n\n{VERSE}", [title])
            for title in ("Who Is at the Door?", "On the Farm", "My new bike")
        ),
        (f"Unit 4: Our Town\n{VERSE}", ["Unit 4: Our Town"]),
        (f"{VERSE}\n\nRound we go!\n\n{VERSE}", []),
        (f"Fruit Song\n\n{VERSE}\n\nRound we go\n\n{VERSE}", ["Fruit Song"]),
        ("Little Boy Blue\nCome blow your horn", []),
        ("Note: shut the gate. Tip: walk slowly.", []),
        ("Friday: We swim.\nSunday: We rest.", []),
        ("Flour: two cups\nMilk: one cup", []),
        ("Fox: Who is there?\nHen: Only me.", ["Fox:", "Hen:"]),
        (
            "Bus driver: Get on.\nBoy (running): Wait!\nBus driver: Hurry.",
            ["Bus driver:", "Boy (running):", "Bus driver:"],
        ),
        ("Ana\tIs it far?\nBen\tNot very.", ["Ana", "Ben"]),
        ("Spain\tMadrid\nPeru\tLima", []),
        ("Sit down (rest is good) and eat (twice a day).", []),
        ("Up we go (stand up)\nDown we go (clap your hands)", ["(stand up)", "(clap your hands)"]),
        ("3. 2. 1. Jump!", []),
        ("3.\n2.\n1.\nJump!", []),
        ("a. I run.\nb. You run.", ["a.", "b."]),
        ("I. Bees fly.\nII. Ants walk.", ["I.", "II."]),
        ("A. Apple\nB. Ball", []),
    ],
)
def test_only_titles_labels_and_cues_go_unspoken(nlp, text, shown):
    assert unspoken(nlp(text)) == shown


@pytest.mark.parametrize(
    ("cue", "count"), [("(clap twice)", 2), ("(clap x3)", 3), ("(2 claps)", 2), ("(stamp three times)", 3)]
)
def test_a_cue_can_count_its_rests(nlp, cue, count):
    assert nlp(f"Go {cue} and stop.")[0]._.chant_rests == count


@pytest.mark.parametrize("fill", [False, True, "unmarked"])
def test_a_mark_makes_any_word_speech_and_it_stays_so(nlp, fill):
    doc = from_marked(nlp, "*Teacher: *stand (*repeat)", fill=fill)
    assert unspoken(doc) == unspoken(from_marked(nlp, to_marked(doc, "all"))) == []


def test_a_pin_does_too(nlp):
    doc = nlp.make_doc("Kenji: come here")
    pin(doc[0], beat=True)
    assert to_marked(nlp(doc)).startswith("*Kenji:")


def test_a_double_spaced_chant_is_one_chant_beside_a_single_spaced_one(nlp):
    doc = nlp(f"{VERSE}\n\n\nUp the hill\n\nDown the lane\n\nOver the bridge\n\nAnd home again")
    assert [len(stanza["lines"]) for stanza in view_of(doc)["stanzas"]] == [2, 4]


def test_a_table_has_a_line_for_each_row_and_a_phrase_for_each_cell(predicted):
    assert (
        predicted("do\tdid\tdone\nfly\tflew\tflown", "reading")
        == "^do /\t^did /\t^^done\n^fly /\t^flew /\t^^flown"
    )


@pytest.mark.parametrize(
    "text", ["Bring these:\na warm hat\ndry socks\nsome lunch", "eggs\nbrown rice\nmilk"]
)
def test_each_line_of_a_list_is_a_phrase(nlp, text):
    lines = view_of(nlp(text), "reading")["stanzas"][0]["lines"]
    assert [line["words"][-1]["boundary"] for line in lines] == [True] * len(text.splitlines())


def test_a_poem_keeps_its_lines_and_wrapped_prose_does_not(nlp):
    poem = "The wind came down across the field\nAnd bent the barley low"
    prose = "The wind came down across the field and it bent all of\nthe barley low."
    assert [len(view_of(nlp(text), "reading")["stanzas"][0]["lines"]) for text in (poem, prose)] == [2, 1]


def test_initials_do_not_end_a_sentence(nlp):
    assert sum(token._.stress_level == 4 for token in nlp("We met J. R. Smith at noon.")) == 1
