import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_chant
from spacy_chant import ChantError, to_marked
from spacy_chant.text import runs, tokens

COMPONENTS = ["chant_stress", "chant_constraint", "phrase_boundary", "stress_level"]
COMPONENTS += ["intonation", "connected_speech"]
CHANT = "Lemons, melons, limes.\nSay them seven times."
TEXTS = [f"{CHANT}\nAnd {count} Zorblax{'y' * count}s can't record it, Ana." for count in range(24)]


def pipeline(*names, **options):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, **options)
    return nlp


def run_python(folder, code):
    (folder / "script.py").write_text(code, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def serial(nlp):
    return [nlp(text).user_data for text in TEXTS]


def test_a_pickled_pipeline_gives_the_same_marks(nlp, serial):
    assert [doc.user_data for doc in pickle.loads(pickle.dumps(nlp)).pipe(TEXTS)] == serial


def test_threads_share_a_pipeline_while_its_cache_is_replaced(nlp, serial, monkeypatch):
    monkeypatch.setattr(runs, "MAX_TYPES", 30)
    with ThreadPoolExecutor(8) as pool:
        assert [doc.user_data for doc in pool.map(nlp, TEXTS * 4)] == serial * 4


def test_spawned_processes_give_the_same_marks_with_no_import(nlp, tmp_path):
    code = f"""
import json, multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    nlp = spacy.blank("en")
    for name in {COMPONENTS}:
        nlp.add_pipe(name)
    docs = nlp.pipe({TEXTS}, n_process=2, batch_size=5)
    print(json.dumps([[doc._.chant_alternatives, [t._.stress_level for t in doc]] for doc in docs]))
"""
    expected = [
        [doc._.chant_alternatives, [token._.stress_level for token in doc]] for doc in nlp.pipe(TEXTS)
    ]
    assert run_python(tmp_path, code) == expected


def test_saved_docs_open_in_a_fresh_process_that_loads_no_model(nlp, tmp_path):
    DocBin(store_user_data=True, docs=[nlp(CHANT)]).to_disk(tmp_path / "docs.spacy")
    code = """
import json, sys, spacy
(doc,) = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.blank("en").vocab)
is_light = not any(name.startswith(("spacy_chant.text", "spacy_chant.crf")) for name in sys.modules)
print(json.dumps([is_light, doc[0]._.chant_stress, doc._.chant_fits]))
"""
    assert run_python(tmp_path, code) == [True, True, True]


def test_docs_come_back_equal(nlp, annotations):
    doc = spacy_chant.from_marked(nlp, "*And " + CHANT, fill=True)
    (from_bin,) = DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    for copy in (
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        from_bin,
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ):
        assert annotations(copy) == annotations(doc)
        assert copy._.chant_alternatives == doc._.chant_alternatives
        assert annotations(nlp(copy)) == annotations(doc)  # the pin came too


def test_docs_go_to_json_and_back(nlp, annotations):
    doc = nlp(TEXTS[1])
    data = json.loads(json.dumps(doc.to_json(underscore=[*annotations(doc), "chant_fits", "chant_bars"])))
    assert data.pop("_") == {"chant_fits": doc._.chant_fits, "chant_bars": doc._.chant_bars}
    copy = Doc(nlp.vocab).from_json(data)
    assert json.dumps(annotations(copy)) == json.dumps(annotations(doc))


def test_pipelines_are_saved_and_loaded(nlp, serial, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in (
        spacy.load(tmp_path),
        spacy_chant.load(tmp_path),
        pipeline(*COMPONENTS).from_bytes(nlp.to_bytes()),
    ):
        assert copy(TEXTS[0]).user_data == serial[0]


@pytest.mark.parametrize("name", COMPONENTS[:5])
def test_a_damaged_model_names_the_cause(nlp, tmp_path, name):
    nlp.to_disk(tmp_path)
    path = tmp_path / name / "model.bin"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ChantError, match=f"{name}.*cut short"):
        spacy.load(tmp_path)


def test_components_can_be_renamed_and_selected(serial):
    nlp = spacy.blank("en")
    for number, name in enumerate(COMPONENTS):
        nlp.add_pipe(name, name=f"step{number}")
    assert nlp(TEXTS[0]).user_data == serial[0]
    assert not any(nlp.analyze_pipes()["problems"].values())
    with nlp.select_pipes(enable=["step2"]):
        first = nlp(CHANT)[0]
    assert (first._.chant_stress, first._.stress_level, first._.phrase_boundary) == (None, None, True)


def test_a_wrong_order_says_what_to_do():
    with pytest.raises(ChantError, match="needs chant_stress to run before it"):
        pipeline("chant_constraint", "chant_stress")(CHANT)


def test_another_language_says_what_to_do():
    with pytest.raises(ChantError, match="English pipeline"):
        spacy.blank("de").add_pipe("chant_stress")


@pytest.mark.parametrize("config", [{"features": "nagata"}, {"features": "unheard of"}])
def test_features_with_no_weights_say_what_to_do(config):
    with pytest.raises(ChantError, match="Train it first|There are: beats"):
        pipeline("chant_stress", config=config)(CHANT)


@pytest.mark.parametrize("name", COMPONENTS[:4])
@pytest.mark.parametrize("texts", [[], ["No marks here."]])
def test_training_on_no_gold_names_the_cause(name, texts):
    nlp = pipeline(*COMPONENTS)
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in texts]
    with pytest.raises(ChantError, match="no marked examples"):
        nlp.get_pipe(name).initialize(lambda: examples, nlp=nlp)


def test_initializing_with_no_arguments_keeps_the_shipped_weights(serial):
    nlp = pipeline(*COMPONENTS)
    nlp.initialize()
    assert nlp(TEXTS[0]).user_data == serial[0]


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_other_tokens_give_the_same_marks(nlp, style):
    text = "We don't like ice cream,\nbut we love jam."
    custom = pipeline(*COMPONENTS)
    custom.tokenizer = lambda text: Doc(
        custom.vocab,
        words=(words := text.replace("\n", " \n ").split(" ")),
        spaces=[word != "\n" and after not in ("\n", "") for word, after in zip(words, [*words[1:], ""])],
    )
    merged = nlp.make_doc(text)
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[4:6])
    assert to_marked(custom(text), style) == to_marked(nlp(merged), style) == to_marked(nlp(text), style)


def test_a_second_run_changes_nothing(nlp, serial):
    assert nlp(nlp(TEXTS[0])).user_data == serial[0]


def test_marks_follow_their_tokens_into_spans_and_merged_docs(nlp, annotations):
    first, second = nlp(CHANT + "\n\n"), nlp("Up and down,\nRound the town.")
    merged = Doc.from_docs([first, second])
    assert to_marked(merged) == to_marked(first) + to_marked(second)
    part = merged[len(first) :].as_doc(copy_user_data=True)
    assert annotations(part) == annotations(second)
    assert part._.chant_alternatives == second._.chant_alternatives


def test_a_hosts_annotations_are_used_and_untouched(nlp):
    def hosted(tag):
        words = ["We", "record", "songs", "they", "listen"]
        return Doc(
            nlp.vocab,
            words,
            tags=["PRP", tag, "NNS", "PRP", "VBP"],
            lemmas=words,
            sent_starts=[True, False, False, True, False],
        )

    noun, verb = nlp(hosted("NN")), nlp(hosted("VBP"))
    assert (noun[1]._.syllable_levels[1], verb[1]._.syllable_levels[0]) == (1, 1)
    assert [sum(token._.stress_level == 4 for token in sentence) for sentence in verb.sents] == [1, 1]
    assert verb.to_json() == hosted("VBP").to_json()
    assert nlp(CHANT).to_json() == nlp.make_doc(CHANT).to_json()


def test_one_bad_doc_goes_to_the_error_handler_alone():
    nlp, failed = pipeline("chant_stress"), []
    nlp.set_error_handler(lambda name, component, docs, error: failed.extend(doc.text for doc in docs))
    docs = [nlp.make_doc(text) for text in ("One cat", "! Oh", "Two cats")]
    spacy_chant.pin(docs[1][0], beat=True)
    assert [doc.text for doc in nlp.pipe(docs)] == ["One cat", "Two cats"]
    assert failed == ["! Oh"]


def test_the_word_cache_stays_bounded_in_memory_zones(nlp, monkeypatch):
    monkeypatch.setattr(runs, "MAX_TYPES", 200)
    for batch in range(8):
        with nlp.memory_zone():
            marks = [
                doc[0]._.syllable_texts for doc in nlp.pipe(f"cat {batch}x{number}" for number in range(100))
            ]
        assert marks == [("cat",)] * 100
        assert runs.shared_runs().table.size <= 200


def test_a_doc_past_the_limit_is_refused(nlp, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 5)
    with pytest.raises(ChantError, match="limit is 5"):
        nlp(CHANT)
