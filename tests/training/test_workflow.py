import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_chant
from spacy_chant.crf.store import SHIPPED
from workflow.public import available

ROOT = Path(__file__).parents[2]


def spacy_command(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "spacy", *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_whole_workflow_runs_on_a_tiny_corpus_with_no_public_data(tmp_path):
    for name in ("configs", "workflow", "spacy_chant/lexicon/data"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("project.yml", "spacy_chant/text/tagger.py", "assets/public/README.md"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    for corpus, name in (
        ("chants", "actions.chant"),
        ("classroom", "calendar.chant"),
        ("reading", "lives.chant"),
    ):
        for split in ("train", "test"):
            blocks = (ROOT / "assets" / corpus / split / name).read_text(encoding="utf-8").split("\n\n")
            (tmp_path / "assets" / corpus / split).mkdir(parents=True)
            (tmp_path / "assets" / corpus / split / name).write_text(
                "\n\n".join(blocks[:21]), encoding="utf-8"
            )
    shipped = {path: path.read_bytes() for path in SHIPPED.glob("*.bin")}

    log = spacy_command(tmp_path, "project", "run", "all")
    assert "songs, stories, helsinki, ud-ewt" in log
    assert "Keeping the shipped tagger" in log
    metrics = json.loads((tmp_path / "build/metrics/test.json").read_text())
    assert metrics["chants"]["beat_f"][0] > 0.9
    assert metrics["reading"]["sentence_stress_f"][0] > 0.6
    packaged = spacy_chant.load(tmp_path / "build/packages/en_chant-0.1.0/en_chant/en_chant-0.1.0")
    assert packaged("Sit down.")[1]._.stress_level is not None
    assert {path: path.read_bytes() for path in shipped} == shipped

    assert spacy_command(tmp_path, "project", "run", "all").count("nothing changed") == 7
    spacy_command(
        tmp_path,
        "evaluate",
        "build/trained/model-last",
        "build/corpus/test/chants.spacy",
        "--per-component",
        "-o",
        "spacy.json",
    )
    by_spacy = json.loads((tmp_path / "spacy.json").read_text())
    assert by_spacy["chant_constraint"]["beat_f"] == pytest.approx(metrics["chants"]["beat_f"][0], abs=1e-4)


def test_a_changed_public_file_is_refused(tmp_path):
    (tmp_path / "helsinki").mkdir()
    (tmp_path / "helsinki" / "dev.txt").write_text("altered")
    with pytest.raises(spacy_chant.ChantError, match="isn't the pinned file"):
        available(tmp_path, ROOT / "project.yml")
