import io
import json
import subprocess
import sys
import wave
from itertools import pairwise

import numpy as np
import pytest

from spacy_chant import ChantError
from spacy_chant.audio import say
from spacy_chant.render.view import view_of

SOUP = "*Stir the *soup and *taste it. (clap)\nIt *needs a *pinch of *salt. (clap)"


@pytest.fixture
def track(marked):
    return lambda text, **options: say(marked(text), **{"voice": False, "bpm": 60, **options})


def starts(recording, kind="syllable", echo=False):
    return [m["start"] for m in recording.timeline if m["kind"] == kind and m["echo"] == echo]


def test_a_bar_is_counted_in_and_weak_syllables_fall_between_beats(track):
    recording = track(SOUP)
    assert recording.beats == list(range(1, 13))
    assert starts(recording) == [5, 5.5, 6, 6.5, 7, 7.5, 8.5, 9, 9.5, 10, 10.5, 11]
    assert starts(recording, "rest") == [8, 12]


def test_first_beats_are_accented_and_rests_are_clapped(track, heard):
    recording = track(SOUP)
    loudness = {beat: np.linalg.norm(heard(recording, beat, beat + 0.2)) for beat in recording.beats}
    plain, accented, clapped = (
        [loudness[b] for b in beats] for beats in ([2, 3, 4, 6, 7], [1, 5, 9], [8, 12])
    )
    assert 0 < 1.5 * max(plain) < min(accented) < min(clapped)
    assert not heard(recording, 5.2, 6).any()


def test_a_pickup_has_room_without_a_count_in(track):
    assert starts(track("A *cup of *tea", count_in=False)) == [0.5, 1, 1.5, 2]


def test_each_bar_is_echoed(track):
    recording = track("*Left, *right,\n*left, *right.\n*Turn and *face the *door. (clap)", echo=True)
    assert starts(recording) == [5, 6, 7, 8, 13, 13.5, 14, 14.5, 15]
    assert starts(recording, echo=True) == [start + 4 for start in starts(recording)]
    assert starts(recording, "rest", echo=True) == [20]


def test_each_chant_starts_on_a_new_bar(track):
    assert starts(track("*Red, *green,\n*blue.\n\n*Up,\n*down.")) == [5, 6, 7, 13, 14]


def test_claps_before_the_first_word(marked):
    view = view_of(marked("*Here we *go"), "chant")
    view["stanzas"][0]["lead_rests"] = 2
    recording = say(view, voice=False, bpm=60)
    assert (starts(recording, "lead_rest"), starts(recording)) == ([5, 6], [7, 7.5, 8])


def test_a_run_too_fast_to_say_gets_another_beat(track):
    text = "*Tell me if it is in one of the *bags"
    assert np.ptp(starts(track(text))) == 1
    assert np.ptp(starts(track(text, bpm=120))) == 1


def test_the_timeline_points_into_the_text(marked):
    doc = marked("Ann: A *tiny *mouse (clap)")
    timeline = json.loads(json.dumps(say(doc, voice=False).timeline))
    assert [(m["kind"], doc.text[m["word"] :][:1], m["index"]) for m in timeline] == [
        ("syllable", "A", 0),
        ("syllable", "t", 0),
        ("syllable", "t", 1),
        ("syllable", "m", 0),
        ("rest", "m", 0),
    ]
    assert all(a["start"] < a["end"] <= b["start"] for a, b in pairwise(timeline))


def test_a_view_sounds_like_its_doc(marked):
    doc = marked(SOUP)
    assert say(view_of(doc, "chant"), voice=False).wav == say(doc, voice=False).wav


def test_the_file_is_the_recording(track, tmp_path):
    recording = track(SOUP, path=tmp_path / "soup.wav")
    with wave.open(io.BytesIO((tmp_path / "soup.wav").read_bytes())) as file:
        assert file.getframerate() == recording.sample_rate
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767
    np.testing.assert_allclose(samples, recording.samples, atol=1e-4)


@pytest.mark.parametrize(
    "text, options, message",
    [
        (SOUP, {"bpm": 59}, "60 to 140"),
        (SOUP, {"bpm": 141}, "60 to 140"),
        (SOUP, {"bpm": float("nan")}, "60 to 140"),
        (SOUP, {"bpm": "fast"}, "60 to 140"),
        (SOUP, {"voice": False, "click": False}, "nothing to hear"),
        ("We ^^agree.", {"voice": False, "style": "reading"}, "no click track"),
        ("...", {}, "nothing to say"),
        ("*Go, *go, *go, *go!\n" * 1500, {}, "limit is 3,600"),
        ("We all ^^agree. " * 9, {"style": "reading", "max_seconds": 5}, "limit is 5"),
    ],
    ids=range(9),
)
def test_refusals_come_before_the_voice_and_keep_the_old_file(marked, tmp_path, text, options, message):
    path = tmp_path / "old.wav"
    path.write_bytes(b"old")
    with pytest.raises(ChantError, match=message):
        say(marked(text), path, voices=tmp_path, **options)
    assert path.read_bytes() == b"old"


def test_an_unknown_suffix_is_refused(track, tmp_path):
    with pytest.raises(ChantError, match=r"soup\.wav"):
        track(SOUP, path=tmp_path / "soup.ogg")


def test_without_the_extra_clicks_work_and_speech_says_what_to_install():
    program = """
import sys
sys.modules.update(onnx=None, onnxruntime=None, huggingface_hub=None)
import spacy_chant
doc = spacy_chant.from_marked(spacy_chant.load(), "*Tick *tock")
print(len(spacy_chant.say(doc, voice=False).beats))
spacy_chant.say(doc)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "8\n"
    assert 'ChantError: Speech needs the audio extra: pip install "spacy-chant[audio]"' in result.stderr
