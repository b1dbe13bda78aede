import re

import pytest

from spacy_chant.errors import ChantError
from spacy_chant.training.stories import BATCHES, FEATURES, read_stories


def write(folder, *words):
    """Each word is "masked hidden tag syllables votes"; the features describe the hidden word."""
    votes = ["StoryID,TokenID,Masked_Word,GT"]
    features = [
        "StoryID,TokenID,Annotator_Agreement,is_last,word_length,is_capitalized,tag,sentence_position,"
        "num_syllables",
        "HELD,H1,7,TRUE,3,TRUE,NN,1,1",
    ]
    position = 1
    for at, word in enumerate(words):
        masked, hidden, tag, syllables, count = word.split()
        last = hidden.endswith(".")
        votes.append(f'S1,T{at},"{masked}",{count}')
        row = ["S1", f"T{at}", count, last, len(hidden.strip(".,")), hidden[0].isupper(), tag, position]
        features.append(",".join(map(str, [*row, syllables])).upper())
        position = 1 if last else position + 1
    for name, lines in {BATCHES[0]: votes, BATCHES[1]: votes[:1], FEATURES: features}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return folder


def test_masks_become_words_and_votes_end_before_punctuation(tmp_path):
    write(tmp_path, "<pronoun> We PRP 1 0", "met met VBD 1 1", "<name>'s Bo NNP 1 2", "<pet>. pup. NN 1 7")
    [story] = read_stories(tmp_path)
    found = re.fullmatch(r"(He|She|They) (met) ([A-Z]\w+'s) ([a-z]+)\.", story.text)
    assert story.votes == [(found.end(1), 0), (found.end(2), 1), (found.end(3), 2), (found.end(4), 7)]
    assert read_stories(tmp_path) == [story]


def test_a_stand_in_suits_its_article(tmp_path):
    [story] = read_stories(write(tmp_path, "An An DT 1 0", "<pet>. otter. NN 2 7"))
    assert re.fullmatch(r"An [aeiou]\w+\.", story.text)


def test_full_stops_follow_the_features_and_not_the_votes(tmp_path):
    write(tmp_path, "<pets>. Pups NNS 1 7", "<action> nap. VBP 1 0", "Hush. Hush. VB 1 7")
    assert re.fullmatch(r"\w+ \w+\. Hush\.", read_stories(tmp_path)[0].text)


def test_words_that_slipped_a_row_go_back_to_their_votes(tmp_path):
    words = ["<place>. San NNP 1 0", "Under Marino. NNP 3 7", "the Under IN 2 1", "<size> the DT 1 0"]
    [story] = read_stories(write(tmp_path, *words, "<thing>. bridge. NN 1 7"))
    assert re.fullmatch(r"\w+ \w+\. Under the \w+\.", story.text)
    assert story.votes[1] == (story.text.index("."), 7)


def test_features_for_other_votes_are_refused(tmp_path):
    path = write(tmp_path, "Hush. Hush. VB 1 7") / FEATURES
    path.write_text(path.read_text().replace("T0,7", "T0,3"))
    with pytest.raises(ChantError, match="disagree at token T0"):
        read_stories(tmp_path)


def test_missing_stories_say_how_to_get_them(tmp_path):
    with pytest.raises(ChantError, match="spacy project assets"):
        read_stories(tmp_path)
