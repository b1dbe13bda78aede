import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_chant import from_marked
from spacy_chant.crf import Sequences
from workflow.__main__ import real
from workflow.convert import save_docs
from workflow.papers import __main__ as steps
from workflow.papers import festival, headline, nagata, zhao
from workflow.papers.findings import Difference, difference, verdict
from workflow.papers.folds import cross_validate, score
from workflow.papers.hmm import EDGE, HMM
from workflow.papers.pipelines import (
    from_config,
    give_rests_and_further_beats,
    give_slashes,
    mark,
    train_all,
)

ROOT = Path(__file__).parents[2]
CONFIGS = ROOT / "configs"
CHANTS = [
    "*Mend the *fence and *paint the *gate.\n*Hurry *up, we're *late. (clap)",
    "*Pour the *milk and *stir the *tea.\n*Save a *cup for *me. (clap)",
    "*Who has *seen my *yel*low\n*kite be*hind the *shed? (clap)",
]
PASSAGES = [
    "When the ^bell rang, / we ran to the ^^yard.",
    "My oldest ^cousin / works on a ^^ferry. She ^^likes it.",
    "If it ^snows, / the school will ^^close.",
]


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


def gold(nlp, texts, field="id", names="abc"):
    return [from_marked(nlp, f"# {field} = {name}\n{text}") for name, text in zip(names, texts)]


def test_the_hmm_finds_the_likeliest_labels():
    random = np.random.RandomState(0)
    hmm = HMM(random.randint(5, size=60), random.rand(60) < 0.6, Sequences([6] * 10))
    transitions = np.column_stack([hmm.graph.weight, hmm.graph.final]).reshape(3, 3, 3)

    def likelihood(labels, tags):
        padded = [EDGE, EDGE, *labels, EDGE]
        return transitions[padded[:-2], padded[1:-1], padded[2:]].sum() + hmm.emissions[tags, labels].sum()

    for tags in random.randint(5, size=(10, 6)):
        best = max(likelihood(labels, tags) for labels in itertools.product((0, 1), repeat=6))
        assert likelihood(hmm.stressed(tags, Sequences([6])) * 1, tags) == pytest.approx(best)


def test_the_hmm_learns_a_rhythm_that_takes_two_labels_of_history():
    waltz, tags = np.tile([True, False, False], 20), np.zeros(60, int)
    hmm = HMM(tags, waltz, Sequences([6] * 10))
    assert hmm.stressed(tags[:9], Sequences([9])).tolist() == waltz[:9].tolist()


def test_a_song_is_never_marked_by_a_model_that_saw_one_of_its_verses(nlp):
    verses, trained_on = gold(nlp, CHANTS, "song", "bab"), []

    def learn(docs):
        trained_on.append(docs)
        return {"copy": list}

    assert cross_validate(learn, verses, None) == {"copy": verses}
    assert trained_on == [[verses[0], verses[2]], [verses[1]]]
    assert [song["chant"] for song in score(verses, verses)["counts"]] == [(1, 1, 1), (2, 2, 2)]


def test_only_pipelines_that_begin_alike_share_weights(nlp):
    rows = [
        from_config(CONFIGS / "nagata.cfg", nagata.OVERRIDES[name]) for name in ("crf", "proposed", "tags")
    ]
    train_all(rows, gold(nlp, CHANTS))
    crf, proposed, tags = (row.get_pipe("chant_stress").model for row in rows)
    assert crf is proposed
    assert all("word" not in template for template in tags.crf.templates.texts)
    train_all(rows, gold(nlp, CHANTS[:2]))
    assert rows[1].get_pipe("chant_stress").model is not proposed


def test_a_words_second_beat_is_given_as_a_rest(nlp):
    pipeline, chants = from_config(CONFIGS / "nagata.cfg"), gold(nlp, CHANTS)
    train_all([pipeline], chants)
    doc = mark(pipeline, give_rests_and_further_beats, chants)[2]
    assert [token.text for token in doc if token._.chant_rests] == ["yellow", "shed"]


def test_correct_slashes_are_kept_however_unlikely(nlp):
    pipeline = from_config(CONFIGS / "zhao.cfg")
    train_all([pipeline], gold(nlp, PASSAGES))
    (doc,) = mark(pipeline, give_slashes, [from_marked(nlp, "When ^the / bell rang, we ^^ran.")])
    assert [token.text for token in doc if token._.phrase_boundary] == ["the", "ran"]


def test_the_bootstrap_pairs_the_texts():
    """The texts differ far more than the methods do, so unpaired intervals would overlap."""
    worse, better = ([{"beat": (right + gain, 100, 100)} for right in range(10, 90, 10)] for gain in (0, 2))
    assert difference(better, worse, "beat_f") == pytest.approx((0.02, 0.02, 0.02))


@pytest.mark.parametrize(
    "low, high, if_better, if_same",
    [
        (0.02, 0.04, "replicates", "contradicted"),
        (-0.04, -0.02, "reversed", "contradicted"),
        (-0.005, 0.005, "not shown", "replicates"),
        (-0.005, 0.03, "not shown", "not shown"),
    ],
)
def test_a_verdict_follows_the_interval(low, high, if_better, if_same):
    lead = Difference((low + high) / 2, low, high)
    assert (verdict(lead, same=False), verdict(lead, same=True)) == (if_better, if_same)


def test_calibration_error_weighs_each_range_by_its_size():
    found = headline.calibration(np.array([0.1, 0.1, 0.1, 1.0]), np.array([False, False, False, True]))
    assert (found["gaps"], found["error"]) == ([3, 0, 0, 0, 1], 0.075)


@pytest.mark.skipif(not festival.is_installed(), reason="needs Festival")
def test_festivals_breaks_land_on_our_words(nlp):
    texts = [
        'Zoë paid $25, said "thanks" and left.',
        'He typed ") (quit) \\ 猫 twice; it’s fine. Good, I said.',
    ]
    docs = festival.phrase("cart_tree", [nlp(text) for text in texts])
    assert [[token.text for token in doc if token._.phrase_boundary][:2] for doc in docs] == [
        ["25", "thanks"],
        ["twice", "fine"],
    ]


def run_workflow(nlp, build, public_corpora):
    corpora = {"chants": gold(nlp, CHANTS), "classroom": gold(nlp, CHANTS), "reading": gold(nlp, PASSAGES)}
    for split, name in itertools.product(("train", "test"), corpora):
        save_docs(corpora[name], build / "corpus" / split / f"{name}.spacy")
    for name, docs in public_corpora.items():
        save_docs(docs, build / "corpus" / "train" / f"{name}.spacy")
    from_config(CONFIGS / "default.cfg").to_disk(build / "model")
    metrics = build / "metrics"
    steps.nagata(build / "corpus", CONFIGS, metrics / "nagata.json")
    steps.zhao(build / "corpus", CONFIGS, metrics / "zhao.json")
    steps.headline(build / "model", build / "corpus", CONFIGS, metrics / "headline.json")
    steps.helsinki(ROOT / "examples" / "prominence.py", build / "public", metrics / "helsinki.json")
    real(build / "model", ROOT / "assets", build / "public", metrics / "real.json")
    steps.report(build, build / "docs")
    return (build / "docs" / "accuracy.md").read_text(encoding="utf-8")


@pytest.fixture
def bare_machine(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(headline, "HOST", "absent_host")
    monkeypatch.setattr(zhao, "FOLDS", 2)


def test_rows_say_what_is_missing(nlp, tmp_path, bare_machine):
    page = run_workflow(nlp, tmp_path, {})
    for reason in (
        "corpus not fetched",
        "Festival not installed",
        "absent_host not installed",
        "not rebuilt",
    ):
        assert reason in page
    assert (
        "| A CRF beats Festival's CART | +0.291 | not tested: corpus not fetched | not tested: Festival"
        in page
    )


def test_the_page_shows_the_metrics(nlp, tmp_path, bare_machine):
    public = {"songs": gold(nlp, CHANTS, "song", "aab"), "stories": gold(nlp, PASSAGES, "story", "aab")}
    page = run_workflow(nlp, tmp_path, public)
    songs = json.loads((tmp_path / "metrics" / "nagata.json").read_text())["songs"]
    assert songs["rows"]["default"]["scores"]["rest_f"][0] == 1
    precision = sum("*" in word for word in " ".join(CHANTS).split()) / songs["words"]
    assert f"| Every word | 1.000 / 0.639 / 0.780 / 0.281 | 1.000 | {precision:.3f} |" in page
    assert "not tested: corpus not fetched" not in page
    assert "Our default" in (tmp_path / "docs" / "images" / "accuracy.svg").read_text(encoding="utf-8")
