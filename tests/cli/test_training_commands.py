import re
import shutil
from pathlib import Path

import pytest
from spacy.language import Language

import spacy_chant
from spacy_chant.pipeline.scoring import summarise
from spacy_chant.training.corpus import read_corpus
from workflow.results import count_errors

ASSETS = Path(__file__).parents[2] / "assets"
MARKED = "The ba*nana is *ripe, (clap)\n*Peel it, *please."


def scores(nlp, path):
    return summarise(count_errors(nlp, [passage.doc for passage in read_corpus(nlp, [Path(path)])]))


def two_slow_beats(name):
    """The four-beat chants of a corpus file, with only the first and third beat of each line."""
    for block in (ASSETS / "chants" / "train" / name).read_text(encoding="utf-8").split("\n\n"):
        lines = [re.split(r"\*| \(clap\)", line) for line in block.strip().splitlines() if line[0] != "#"]
        if lines and all(len(parts) == 5 and parts[3] for parts in lines):
            yield "\n".join(f"{lead}*{a}{b}*{c}{d}" for lead, a, b, c, d in lines)


def test_thirty_chants_teach_a_house_style_and_reading_is_not_forgotten(command, nlp):
    chants = [*two_slow_beats("grammar.chant"), *two_slow_beats("actions.chant")]
    Path("mine.chant").write_text("\n\n".join(chants[::3][:30]), encoding="utf-8")
    Path("new.chant").write_text("\n\n".join(chants[1::3]), encoding="utf-8")
    assert command("train", "mine.chant", "-o", "model").status == 0
    mine = spacy_chant.load("model")
    assert scores(nlp, "new.chant")["beat_f"] < 0.8 < 0.9 < scores(mine, "new.chant")["beat_f"]
    assert mine.get_pipe("stress_level").to_bytes() == nlp.get_pipe("stress_level").to_bytes()


@pytest.mark.parametrize(
    ("corpus", "taught", "other", "measure"),
    [("chants", "names", "grammar", "beat_f"), ("reading", "talk", "endings", "sentence_stress_f")],
)
def test_marks_in_our_own_style_leave_the_model_as_good(command, nlp, corpus, taught, other, measure):
    assert command("train", ASSETS / corpus / "train" / f"{taught}.chant", "-o", "model").status == 0
    path = ASSETS / corpus / "test" / f"{other}.chant"
    assert scores(spacy_chant.load("model"), path)[measure] > scores(nlp, path)[measure] - 0.015


def test_a_teachers_extra_slashes_are_learned(command):
    slow, path = spacy_chant.load(pace="slow"), ASSETS / "reading" / "train" / "facts.chant"
    texts = [
        spacy_chant.to_marked(slow(passage.doc.text), "reading") for passage in read_corpus(slow, [path])
    ]
    Path("mine.chant").write_text("\n\n".join(texts[:30]), encoding="utf-8")
    Path("new.chant").write_text("\n\n".join(texts[30:]), encoding="utf-8")
    command("train", "mine.chant", "-o", "model")
    assert (
        scores(spacy_chant.load("model"), "new.chant")["boundary_r"]
        > scores(spacy_chant.load(), "new.chant")["boundary_r"] + 0.04
    )


@pytest.mark.parametrize(
    "form",
    [
        "The/N banana/S is/N ripe/S, NULL\nPeel/S it/N, please./S",
        "      *        *      *\nThe banana is ripe,\n*          *\nPeel it, please.",
        MARKED.replace("\n", "\r\n\r\n"),
    ],
)
def test_the_papers_forms_are_read(nlp, tmp_path, form):
    (tmp_path / "a.txt").write_bytes(form.encode())
    (passage,) = read_corpus(nlp, [tmp_path])
    assert re.sub(r"(?m)^#?\n", "", spacy_chant.to_marked(passage.doc)) == MARKED


def test_chants_are_told_apart_with_any_line_ending(nlp, tmp_path):
    (tmp_path / "a.chant").write_bytes(f"{MARKED}\n\n{MARKED}".replace("\n", "\r").encode())
    assert [passage.line for passage in read_corpus(nlp, [tmp_path])] == [1, 4]


def test_evaluate_shows_each_wrong_word_in_its_line(command):
    Path("a.chant").write_text("# fruit\n*Lemons, *melons, *limes. (clap)\nSay *them *seven *times. (clap)")
    out = command("evaluate", "a.chant").out
    assert "a.chant:3: Say, them\n  yours: Say *them *seven *times. (clap)\n  model: *Say them *seven" in out
    assert re.search(r"Beats, by word +0.833 +0.833 +0.833", out)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{MARKED}\n\n# next\n*One, * two", "a.chant: line 5"),
        ("One/S two/X three/S four/N", "a.chant: line 1"),
        ("* * * *\nOne, two, walk to school.", "a.chant: line 1"),
        ("No marks at all.", "no marks"),
    ],
)
def test_a_malformed_corpus_is_reported_with_its_file_and_line(command, content, message):
    Path("a.chant").write_text(content)
    assert message in command("train", "a.chant", "-o", "model").error
    assert not Path("model").exists()


def test_a_folders_lesson_with_no_english_does_not_stop_training(command, caplog):
    Path("lessons").mkdir()
    Path("lessons/notes.chant").write_text("こんにちは", encoding="utf-8")
    assert "no marks" in command("train", "lessons", "-o", "model").error
    Path("lessons/a.chant").write_text(MARKED)
    command("train", "lessons", "-o", "model")
    assert Path("model/config.cfg").exists() and "notes.chant has no marks" in caplog.text


def test_an_interrupted_training_leaves_the_previous_model_whole(command, monkeypatch):
    def interrupt(self, path):
        path.mkdir()
        raise KeyboardInterrupt

    Path("a.chant").write_text(MARKED)
    command("train", "a.chant", "-o", "model")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    monkeypatch.setattr(Language, "to_disk", interrupt)
    assert command("train", "a.chant", "-o", "model").status != 0
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("mine", ["vocab/unit1.txt", "notes/model.bin", "chant_stress/old/notes.txt"])
def test_only_a_folder_that_is_wholly_a_model_is_replaced(command, mine):
    Path("a.chant").write_text(MARKED)
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "pipeline", "v")
    assert command("train", "a.chant", "-o", "v").status == 0
    Path("v", mine).parent.mkdir(exist_ok=True)
    Path("v", mine).write_text("mine")
    done = command("train", "a.chant", "-o", "v")
    assert "--force" in done.error and "learned" not in done.error
    assert command("train", "a.chant", "-o", "v", "--force").status == 0
    assert Path("v", mine).read_text() == "mine"
    assert spacy_chant.load("v").pipe_names


def test_files_that_only_share_a_models_names_are_kept(command):
    Path("v").mkdir()
    for name in ("a.chant", "v/meta.json"):
        Path(name).write_text(MARKED)
    assert "--force" in command("train", "a.chant", "-o", "v").error
    assert "would replace" in command("train", "v/meta.json", "-o", "v", "--force").error
    assert Path("v/meta.json").read_text() == MARKED


@pytest.mark.parametrize("name", ["chants/test/games.chant", "classroom/test/wordlists.chant"])
def test_eight_chants_are_scored_held_out_and_make_nothing_worse(command, nlp, name):
    blocks = (ASSETS / name).read_text(encoding="utf-8").split("\n\n")
    Path("mine.chant").write_text("\n\n".join(blocks[1:9]), encoding="utf-8")
    Path("new.chant").write_text("\n\n".join(blocks[9:]), encoding="utf-8")
    report = command("train", "mine.chant", "-o", "model").error
    assert re.search(r"before: beats F [\d.]+, rests F [\d.]+\n +after: +beats F", report)
    before, after = scores(nlp, "new.chant"), scores(spacy_chant.load("model"), "new.chant")
    assert after["beat_f"] >= before["beat_f"] and after["rest_f"] >= before["rest_f"]
