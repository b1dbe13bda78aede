"""Each step of training changes what the pipeline marks, and configs say how."""

from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.training import Example

import spacy_chant
from spacy_chant import ChantError, from_marked, strip_marks, to_marked
from spacy_chant.crf.adapt import DESCENT
from spacy_chant.crf.calibration import calibrated, fit_calibration
from spacy_chant.features import FeatureSet, feature_sets
from spacy_chant.pipeline.rerankers import rerankers
from spacy_chant.prosody import beats, joint, metre_examples
from spacy_chant.training.corpus import read_corpus

ROOT = Path(__file__).parents[2]
NOUNS = ["cats", "dogs", "frogs", "bees", "ducks", "goats", "hens", "pigs", "cows", "ants", "bats", "owls"]


def trained(components, marked):
    nlp = spacy.blank("en")
    for name, config in components.items():
        nlp.add_pipe(name, config=config)
    docs = [from_marked(nlp, text) for text in marked]
    nlp.initialize(lambda: [Example(doc, doc) for doc in docs])
    return nlp


def two_beat_lines(ending):
    return [f"*{a} and *{b}{ending}\n*{b} and *{a}{ending}\n" * 2 for a in NOUNS for b in NOUNS[:4]]


@pytest.mark.parametrize("ending", ["", " (clap) (clap)"])
def test_the_metre_learns_where_rests_go(ending):
    nlp = trained({"chant_stress": {}, "chant_constraint": {}}, two_beat_lines(ending))
    unseen = f"*mice and *rats{ending}\n*rats and *mice{ending}\n" * 2
    assert to_marked(nlp(strip_marks(unseen))) == unseen


def test_a_sourced_constraint_ranks_this_pipelines_beats(nlp, tmp_path):
    own = trained({"chant_stress": {}}, [f"{a} *and {b}\n{b} *and {a}" for a in NOUNS for b in NOUNS])
    own.add_pipe("chant_constraint", source=nlp)
    own.to_disk(tmp_path)
    text = "mice and rats\nrats and mice"
    assert to_marked(own(text)) == to_marked(spacy.load(tmp_path)(text)) != to_marked(nlp(text))


def test_calibration_recovers_a_known_distortion():
    chance = np.random.default_rng(0)
    claimed = chance.uniform(0.02, 0.98, 20_000)
    truth = chance.random(len(claimed)) < 1 / (1 + np.exp(0.5 - 2 * np.log(claimed / (1 - claimed))))
    fitted = fit_calibration(claimed, truth)
    assert fitted == pytest.approx((2, -0.5), abs=0.1)
    assert calibrated(claimed, fitted).mean() == pytest.approx(truth.mean(), abs=0.01)


def test_training_calibrates_on_texts_that_it_held_out():
    # Every fourth text, which is held out, never pauses where the others do.
    marked = [f"^{a} {'/ ' * (at % 4 < 3)}eat ^^{b}." for a in NOUNS for at, b in enumerate(NOUNS)]
    nlp = trained({"phrase_boundary": {"features": "staged_boundaries"}}, marked)
    assert nlp("mice eat rats.")[0]._.phrase_boundary_prob < 0.3


@pytest.mark.parametrize("path", [None, ROOT / "tests" / "fixtures" / "format-1" / "pipeline"])
def test_adapting_moves_the_nucleus(path):
    nlp = spacy_chant.load(path)
    nlp.get_pipe("stress_level").learn_from(
        [from_marked(nlp, f"We ^^fed the {noun}.") for noun in NOUNS * 5], nlp
    )
    assert to_marked(nlp("We fed the mice."), "reading") == "We ^^fed the mice."


@pytest.mark.parametrize("encoder", [False, True])
def test_the_joint_crf_learns_slashes_and_nuclei_from_nothing(encoder):
    components = dict.fromkeys(["phrase_boundary", "stress_level"], {"encoder": encoder})
    nlp = trained(components, [f"The ^{a} / ^^saw the {b}." for a in NOUNS for b in NOUNS] * 8)
    assert to_marked(nlp("The mice saw the rats."), "reading") == "The ^mice / ^^saw the rats."
    assert nlp.get_pipe("phrase_boundary").model is nlp.get_pipe("stress_level").model


def test_crfsuites_settings_say_which_features_take_them(nlp):
    doc = from_marked(nlp, "^^Go.")
    with pytest.raises(ChantError, match="staged_boundaries"):
        spacy.blank("en").add_pipe("phrase_boundary").initialize(
            lambda: [Example(doc, doc)], settings={"c1": 1}
        )


def test_streaming_the_corpus_is_refused_since_it_would_be_cut_short(nlp):
    streaming = spacy.blank("en", config={"training": {"max_epochs": -1}})
    streaming.add_pipe("chant_stress")
    with pytest.raises(ChantError, match="max_epochs"):
        streaming.initialize(lambda: [Example(doc := from_marked(nlp, "*Go *on"), doc)])


def test_a_feature_set_takes_arguments_from_the_config(tmp_path):
    features = {"@chant_features": "beats", "remove": ["word"], "add": ["stress length"]}
    trained({"chant_stress": {"features": features}}, two_beat_lines("")).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert {"word", "stress length"} & set(nlp.get_pipe("chant_stress").model.crf.templates.texts) == {
        "stress length"
    }
    assert to_marked(nlp("mice and rats")) == "*mice and *rats"


def test_a_reranker_takes_arguments_from_the_config():
    def scores(reranker):
        nlp = spacy.blank("en")
        nlp.add_pipe("chant_stress")
        nlp.add_pipe("chant_constraint", config={"reranker": reranker})
        return [each["score"] for each in nlp("What do you see?\nI see a bee.")._.chant_alternatives]

    assert scores({"@chant_rerankers": "gaussian", "weight": 0.0}) == scores(None) != scores("gaussian")


def test_ready_made_features_and_rerankers_can_be_registered_too():
    feature_sets.register("only_words", func=FeatureSet(lambda analysis: analysis.words, ["word"]))
    rerankers.register(
        "most_beats", func=lambda analysis, rhythms, best: 99 * analysis.stanza_syllables.sum(rhythms.beats)
    )
    components = {
        "chant_stress": {"features": "only_words"},
        "chant_constraint": {"reranker": "most_beats", "n_best": 8},
    }
    assert to_marked(trained(components, two_beat_lines(""))("and dogs")) == "*and *dogs"


def test_the_default_config_states_every_default():
    config = spacy.util.load_config(ROOT / "configs" / "default.cfg", interpolate=True)
    nlp, stated = spacy_chant.load(encoder=False), spacy.util.load_model_from_config(config, auto_fill=True)
    defaults = {
        "chant_stress": beats.SETTINGS | {"adapt": DESCENT},
        "chant_constraint": metre_examples.SETTINGS | {"adapt": metre_examples.ADAPT},
        **dict.fromkeys(["phrase_boundary", "stress_level"], joint.SETTINGS | {"adapt": joint.ADAPT}),
    }
    for name, settings in defaults.items():
        assert config["initialize"]["components"][name]["settings"] == settings
        own, usual = config["components"][name], nlp.get_pipe_config(name)
        assert {key: own[key] for key in usual if "features" not in key} == {
            key: value for key, value in usual.items() if "features" not in key
        }
    text = "Lemons, melons, limes.\nWhen the limes are ripe and the lemons are not, say them seven times."
    assert stated(text).user_data == nlp(text).user_data


def test_a_song_is_known_by_its_field(nlp, tmp_path):
    (tmp_path / "a.chant").write_text(
        "# song = rain; verse = 2\n*Go *on\n\n# not a song = so to speak\n*Go *on\n"
    )
    assert [passage.doc._.chant_fields for passage in read_corpus(nlp, [tmp_path])] == [
        {"song": "rain", "verse": "2"},
        {},
    ]
