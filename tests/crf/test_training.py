import numpy as np
import pycrfsuite
import pytest

from spacy_chant.crf import CRF, Sequences, Templates, Weights, marginals, store
from spacy_chant.crf.train import run_crfsuite, train
from spacy_chant.errors import ChantError, ModelError

TEMPLATES = Templates(["a", "a[-1] a", "b[1]", "a b[2]"])
SETTINGS = {"c2": 0.5, "max_iterations": 30}


def sample(seed):
    rng = np.random.default_rng(seed)
    sequences = Sequences(rng.integers(1, 9, 60))
    columns = {name: rng.integers(0, 5, sequences.size) for name in "ab"}
    gold = (columns["a"] + (rng.random(sequences.size) < 0.2)) % 3
    return columns, gold, sequences


@pytest.fixture(scope="module")
def crf():
    columns, gold, sequences = sample(0)
    return train("xyz", TEMPLATES, TEMPLATES.ids(columns, sequences), gold, sequences, SETTINGS)


def test_labels_and_probabilities_are_crfsuites_own(crf, tmp_path):
    columns, gold, sequences = sample(0)
    run_crfsuite(TEMPLATES.ids(columns, sequences), gold, sequences, SETTINGS, tmp_path / "model")
    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "model"))

    columns, _, sequences = sample(1)
    ids, labels = TEMPLATES.ids(columns, sequences), crf.predict(columns, sequences)
    probabilities, _ = marginals(crf.emissions(columns, sequences), sequences, crf.transitions)
    for start, end in zip(sequences.starts, sequences.ends):
        assert tagger.tag(ids[:, start:end].T.astype(str).tolist()) == labels[start:end].astype(str).tolist()
        theirs = [[tagger.marginal(label, at) for label in "012"] for at in range(end - start)]
        assert probabilities[start:end] == pytest.approx(
            np.array(theirs), abs=3e-3
        )  # weights are kept to 1/256


def test_a_window_stops_at_the_end_of_its_sequence():
    together = TEMPLATES.ids({"a": np.arange(6), "b": np.arange(6)}, Sequences([3, 3]))
    alone = TEMPLATES.ids({"a": np.arange(3, 6), "b": np.arange(3, 6)}, Sequences([3]))
    assert together[:, 3:].tolist() == alone.tolist()


def test_weights_are_found_however_crowded_their_ids():
    ids = np.array([0, 1, 2, 3, 70, 2**31, 2**32 - 2], np.uint32)
    weights = Weights.empty(1).plus(ids[1:], np.arange(1.0, 7.0)[:, None])
    asked = np.array([[*ids, 4, 2**32 - 1]], np.uint32)
    assert weights.score(asked)[:, 0].tolist() == [0, 1, 2, 3, 4, 5, 6, 0, 0]


def test_training_on_nothing_names_the_cause():
    with pytest.raises(ChantError, match="no examples"):
        train("xy", TEMPLATES, np.zeros((4, 0)), np.zeros(0), Sequences([]), SETTINGS)


def test_a_stored_model_scores_the_same(crf):
    columns, _, sequences = sample(2)
    loaded = store.loads("crf", store.dumps("crf", crf.to_dict()), CRF.from_dict)
    assert (loaded.emissions(columns, sequences) == crf.emissions(columns, sequences)).all()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-9], "checksum"),
        (lambda content: content[:200] + b"?" + content[201:], "checksum"),
        (lambda content: b"", "not a spacy-chant crf model"),
        (lambda content: content.replace(b"crf 2", b"crf 3", 1), "format version 3"),
        (lambda content: store.dumps("crf", {"labels": []}), "doesn't hold"),
    ],
)
def test_a_damaged_model_names_the_cause(crf, damage, message):
    with pytest.raises(ModelError, match=message):
        store.loads("crf", damage(store.dumps("crf", crf.to_dict())), CRF.from_dict)
