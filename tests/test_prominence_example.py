import json
import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from spacy_chant.errors import ChantError
from spacy_chant.training.helsinki import read_helsinki

example = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "examples" / "prominence.py")))


def write(path, sentences):
    """Each sentence has a speaker of its own, and * marks a prominent word."""
    lines = []
    for speaker, sentence in enumerate(sentences):
        lines.append(f"<file>\t{path.stem}{speaker}_1_1.txt")
        for word in sentence.split():
            labels = "NA NA NA NA" if word in ",.'" else "2 0 1.5 0.0" if "*" in word else "0 0 0.1 0.0"
            lines.append("\t".join([word.lstrip("*"), *labels.split()]))
    path.write_text("\n".join(lines))
    return read_helsinki(path)


@pytest.fixture
def training(tmp_path):
    return write(tmp_path / "dev.txt", ["The *goat is in the *garden .", "A *duck , and a *hen ."] * 10)


def test_it_learns_from_dev_and_scores_test(tmp_path, training):
    write(tmp_path / "test.txt", ["The *horse is in a *field .", "A *cow , and *the *pig ."])
    example.main(tmp_path, tmp_path / "metrics" / "out.json")
    result = json.loads((tmp_path / "metrics" / "out.json").read_text())
    assert result == {"two_way": [round(10 / 11, 4), 0.8, 1.0], "words": 11, "train_words": 110}


def test_labels_fall_on_their_words(tmp_path):
    utterances = write(tmp_path / "dev.txt", ["' 'Tom can't , I know .", "We cannot go ."])
    analysis, labelled = example.read_words(utterances)
    found = [analysis.text_of(word).lstrip("'") for word in labelled]
    assert found == ["Tom", "can't", "I", "know", "We", "cannot", "go"]


def test_predictions_ignore_the_test_labels(tmp_path, training):
    test = write(tmp_path / "test.txt", ["The *horse ran", "The *horse ran"])
    flipped = [replace(utterance, prominence=[2, 0, 2], strength=[1.5, 0.1, 1.5]) for utterance in test]
    assert np.array_equal(example.predict(training, test), example.predict(training, flipped))


def test_a_split_without_labels_is_refused(tmp_path, training):
    write(tmp_path / "test.txt", [])
    with pytest.raises(ChantError, match="prominence label"):
        example.main(tmp_path, tmp_path / "out.json")
