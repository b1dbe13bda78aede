from pathlib import Path

import pytest

from spacy_chant.pipeline.scoring import summarise
from spacy_chant.training.corpus import read_corpus
from workflow.results import count_errors

ASSETS = Path(__file__).parents[2] / "assets"

# The shipped weights' scores, rounded down. Raise them with the weights; never lower them.
FLOORS = {
    "chants": {"beat_f": 0.986, "chant_acc": 0.876, "rest_f": 0.905},
    "classroom": {"beat_f": 0.967, "chant_acc": 0.69, "rest_f": 0.805},
    "reading": {
        "boundary_f": 0.88,
        "phrase_stress_f": 0.918,
        "sentence_stress_f": 0.95,
        "early_stress_f": 0.915,
    },
}


@pytest.mark.parametrize("corpus", FLOORS)
def test_the_shipped_weights_keep_their_scores_on_the_test_split(nlp, corpus):
    gold = [passage.doc for passage in read_corpus(nlp, [ASSETS / corpus / "test"])]
    scores = summarise(count_errors(nlp, gold))
    assert {name: scores[name] for name, floor in FLOORS[corpus].items() if scores[name] < floor} == {}
