import io
import json
import tarfile

import numpy as np
import pytest

pytest.importorskip("pocketsphinx")

from workflow.listening import fitting  # noqa: E402
from workflow.listening.archive import unpack_learners  # noqa: E402
from workflow.listening.clips import learners  # noqa: E402


def test_the_examiner_learns_a_bend_and_does_not_extrapolate():
    features = np.random.default_rng(0).uniform(0, 1, (4000, 2))
    scores = np.c_[9 - 8 * np.maximum(features[:, 0] - 0.5, 0), 4 + 4 * features[:, 1]]
    examiner = fitting.train(features, scores)
    expected = np.array([[9, 6], [7, 5], [5, 8]])
    assert examiner(np.array([[0.2, 0.5], [0.75, 0.25], [50, 50]])) == pytest.approx(expected, abs=0.4)


def test_the_learners_archive_becomes_a_table(tmp_path):
    scores = {"000070001": {"text": "SO I RAN", "fluency": [8, 9], "prosodic": [6, 7]}}
    files = {
        "corpus/WAVE/SPEAKER0007/000070001.WAV": b"sound",
        "corpus/train/spk2age": b"0007\t9\n",
        "corpus/resource/scores-detail.json": json.dumps(scores).encode(),
    }
    with tarfile.open(tmp_path / "corpus.tar.gz", "w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    unpack_learners(tmp_path / "corpus.tar.gz", tmp_path)
    (clip,) = learners(tmp_path)
    assert (clip.text, clip.is_child, clip.prosody) == ("So I ran.", True, (6, 7))
    assert clip.path.read_bytes() == b"sound"
