import pytest

from spacy_chant.errors import ChantError
from spacy_chant.training.helsinki import Utterance, read_helsinki


def test_punctuation_and_na_have_no_label(tmp_path):
    path = tmp_path / "dev.txt"
    path.write_text("<file>\t12_3_4.txt\nRun\t2\t1\t2.1\t0.9\n,\t1\tNA\t1.0\tNA\nZed\tNA\tNA\tNA\tNA\n")
    labels = [2, None, None], [1, None, None], [2.1, None, None]
    assert read_helsinki(path) == [Utterance("12_3_4", "12", ["Run", ",", "Zed"], *labels)]


def test_a_malformed_line_is_named(tmp_path):
    path = tmp_path / "dev.txt"
    path.write_text("<file>\t12_3_4.txt\nRun\tloud\t1\n")
    with pytest.raises(ChantError, match=r"dev\.txt, line 2"):
        read_helsinki(path)
