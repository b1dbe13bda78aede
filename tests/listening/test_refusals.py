import pickle

import numpy as np
import pytest

from spacy_chant import ChantError, listen
from spacy_chant.listening import Refusal

soundfile = pytest.importorskip("soundfile")
pytest.importorskip("pocketsphinx")

RATE = 16_000
TIME = np.arange(3 * RATE) / RATE


def reason(doc, recording):
    with pytest.raises(Refusal) as caught:
        listen(doc, recording)
    return caught.value.reason


@pytest.mark.parametrize(
    "samples, rate, expected",
    [
        (np.zeros(0), RATE, "silence"),
        (np.zeros(3 * RATE), RATE, "silence"),
        (np.full(3 * RATE, 0.2), RATE, "silence"),
        (np.random.default_rng(0).normal(0, 0.1, 3 * RATE), RATE, "noise"),
        (0.3 * np.sin(2 * np.pi * 120 * TIME), RATE, "noise"),
        (0.3 * np.sin(2 * np.pi * 220 * TIME) * (TIME % 0.5 < 0.3), RATE, "wrong_text"),
        (np.full(RATE, np.nan), RATE, "damaged"),
        (np.zeros(RATE), 0, "sample_rate"),
        (np.broadcast_to(0.0, 16 * 60 * RATE), RATE, "too_long"),
    ],
)
def test_what_is_not_speech_is_refused(story, samples, rate, expected):
    assert reason(story, (samples, rate)) == expected


def test_bad_files_are_refused(story, tmp_path):
    (tmp_path / "phone.m4a").write_bytes(b"\0\0\0\x20ftypM4A " + bytes(500))
    (tmp_path / "empty.wav").touch()
    soundfile.write(tmp_path / "long.flac", np.zeros(16 * 60 * 8000, np.int16), 8000)
    names = ("phone.m4a", "empty.wav", "missing.wav", "long.flac")
    assert [reason(story, tmp_path / name) for name in names] == [
        "damaged",
        "damaged",
        "unopened",
        "too_long",
    ]


def test_another_text_is_refused(nlp, reading):
    assert reason(nlp("Jack found a big yellow fish in his pocket after lunch."), reading) == "wrong_text"


def test_a_reading_that_stops_early_says_where(nlp, story, reading):
    with pytest.raises(Refusal, match="stops before “Then she goes home”"):
        listen(nlp(f"{story.text} Then she goes home."), reading)


def test_a_sentence_left_out_says_where(nlp, story, reading):
    with pytest.raises(Refusal, match="from “It is a long”"):
        listen(nlp(story.text.replace("She", "It is a long way from home. She")), reading)


def test_a_refusal_is_in_the_learners_language_and_can_cross_processes(story):
    with pytest.raises(ChantError) as caught:
        listen(story, (np.zeros(RATE), RATE), language="ja")
    assert str(pickle.loads(pickle.dumps(caught.value))).startswith("音が入っていません")


def test_bad_arguments_say_what_to_do(nlp, story):
    sound = np.zeros(RATE), RATE
    for arguments, advice in [
        (("Hello.", sound), "marked Doc"),
        ((story, np.zeros(RATE)), "pair of samples"),
        ((story, (np.zeros((2, RATE)), RATE)), "column for each channel"),
        ((nlp("_____"), sound), "nothing to listen for"),
        ((story, sound, "reading", "fr"), "en or ja"),
    ]:
        with pytest.raises(ChantError, match=advice):
            listen(*arguments)
