import io

import numpy as np
import pytest

from spacy_chant import say

pytest.importorskip("swift_f0")


def moves(recording, word):
    """Semitones from the start of a word to its lowest point, and from there to its end."""
    from spacy_chant.audio.pitch import track

    times, hertz = track(recording.samples, recording.sample_rate)
    own = [moment for moment in recording.timeline if moment["word"] == word and moment["kind"] == "syllable"]
    pitch = 12 * np.log2(hertz[(own[0]["start"] <= times) & (times <= own[-1]["end"]) & ~np.isnan(hertz)])
    parts = [np.median(part) for part in np.array_split(pitch, 6)]
    return min(parts) - parts[0], parts[-1] - min(parts)


@pytest.mark.parametrize("opening", ["A: ", "A: *^^↘Go.\nB: "])
@pytest.mark.parametrize(
    ("style", "arrow"),
    [("reading", "↘"), ("reading", "↗"), ("reading", "↘↗"), ("chant", "↘"), ("chant", "↗")],
)
def test_both_voices_follow_the_tone_whatever_the_punctuation(speak, marked, opening, style, arrow):
    text = f"{opening}*Here is the *^^{arrow}morning."
    down, up = moves(speak(text, style=style), marked(text).text.index("morning"))
    assert (down < -3, up > 3) == ("↘" in arrow, "↗" in arrow)


def test_a_chant_with_no_tones_is_given_the_usual_ones(speak):
    assert moves(speak("*Is it a *lion?"), 8)[1] > 3


def test_a_reading_leaves_room_to_repeat_each_phrase(speak, heard):
    recording = speak("After ^lunch, / we ^^swim.", style="reading", echo=True)
    assert [(each["word"], each["echo"]) for each in recording.timeline if not each["index"]] == [
        (word, echo) for phrase in ((0, 6), (13, 16)) for echo in (False, True) for word in phrase
    ]
    turn = [each for each in recording.timeline if each["echo"]][:3]
    assert np.abs(heard(recording, turn[0]["start"], turn[-1]["end"])).max() < 0.01


def test_a_lone_stop_can_be_heard(speak, heard):
    recording = speak("*/b/ */t/")
    assert all(np.abs(heard(recording, beat, beat + 0.15)).max() > 0.05 for beat in recording.beats[:2])


def test_mp3_keeps_the_timing(marked, tmp_path):
    import soundfile

    recording = say(marked("*One, *two"), tmp_path / "a.mp3", voice=False)
    samples, rate = soundfile.read(io.BytesIO((tmp_path / "a.mp3").read_bytes()))
    assert np.argmax(np.abs(samples) > 0.1) / rate == pytest.approx(recording.beats[0], abs=0.06)
