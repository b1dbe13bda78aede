from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

from spacy_chant import ChantError
from spacy_chant.audio import cast

MODEL = "en_US-ljspeech-medium.onnx"


def loudness(samples):
    return np.sqrt(np.mean(np.square(samples)))


def voicing(samples):
    """The loudness of the low harmonics, which a hiss lacks."""
    return loudness(np.convolve(samples, np.hanning(75), "valid"))


def pitch(samples):
    """Hertz, by autocorrelation."""
    likeness = np.correlate(samples, samples, "full")[len(samples) - 1 :]
    return 22050 / (50 + likeness[50:340].argmax())


@pytest.mark.parametrize("bpm", [60, 100, 140])
def test_vowels_start_on_the_beat(speak, heard, bpm):
    recording = speak("*Six *socks, a *sheet, a *suit.\nThe *fox can *see a *fish to *save.", bpm=bpm)
    assert len(recording.beats) == 8
    for beat in recording.beats:
        before, after = heard(recording, beat - 0.07, beat - 0.03), heard(recording, beat + 0.03, beat + 0.07)
        assert voicing(after) > 2 * voicing(before)


def test_blanks_and_echoes_are_left_to_the_class(speak, heard):
    recording = speak("*I like *___ and *you like *tea.", bpm=60, echo=True)
    assert loudness(heard(recording, 1, 1.2)) > 0.03
    assert loudness(heard(recording, 2, 2.3)) < 0.003
    assert loudness(heard(recording, 5, 9)) < 0.003


def test_labels_and_cues_are_not_spoken(speak):
    assert speak("Teacher: *Sit *down. (twice)").wav == speak("*Sit *down.").wav


def test_two_speakers_get_two_voices(speak, heard):
    recording = speak("A: *No, *no.\nB: *No, *no.\nA: *No, *no.")
    first, second, third = (pitch(heard(recording, b + 0.03, b + 0.13)) for b in recording.beats[:6:2])
    assert second < 0.8 * min(first, third)


@pytest.mark.parametrize(
    "text",
    [
        "*Hmm (clap) and (clap) *shh",
        "*Yes\nand then it is a\n*no",
        "*Un*be*liev*a*ble",
        "*Strengths, if it is at all, in a, *strengths",
        "*___ *___",
    ],
)
@pytest.mark.parametrize("bpm", [60, 140])
def test_awkward_chants_keep_an_orderly_timeline(speak, text, bpm):
    recording = speak(text, bpm=bpm, click=True, count_in=False)
    assert np.abs(recording.samples).max() <= 1
    assert all(a["start"] < a["end"] <= b["start"] for a, b in pairwise(recording.timeline))
    assert recording.timeline[-1]["end"] <= recording.seconds


def test_a_reading_pauses_at_the_slash_and_not_at_a_bare_comma(speak, heard):
    recording = speak("When we get ^home / we can ^^eat, Sam.", style="reading")
    gaps = [(a["end"], b["start"]) for a, b in pairwise(recording.timeline)]
    assert [end - start > 0.2 for start, end in gaps] == [False] * 3 + [True] + [False] * 3
    assert loudness(heard(recording, gaps[3][0] + 0.12, gaps[3][1] - 0.08)) < 0.005


def test_moving_the_nucleus_moves_the_prominence(speak, heard):
    def second_word(text):
        recording = speak(text, style="reading")
        return heard(recording, recording.timeline[1]["start"], recording.timeline[1]["end"])

    stressed, plain = second_word("My ^^blue van is new."), second_word("My blue van is ^^new.")
    assert pitch(stressed) > 1.1 * pitch(plain)
    assert loudness(stressed) > 1.2 * loudness(plain)
    assert len(stressed) > len(plain)


def test_threads_get_their_own_answers(speak):
    texts = ["*One, *two", "*Three, *four", "*Five, *six"]
    with ThreadPoolExecutor() as pool:
        assert [recording.wav for recording in pool.map(speak, texts)] == [speak(text).wav for text in texts]


def test_a_folder_serves_in_place_of_the_download(speak, tmp_path):
    for name in (MODEL, f"{MODEL}.json"):
        (tmp_path / name).symlink_to(cast._download(f"en/en_US/ljspeech/medium/{name}"))
    assert speak("*Good *night", voices=tmp_path).wav == speak("*Good *night").wav
    with pytest.raises(ChantError, match="en_US-john-medium.onnx: No such file.* Get it from"):
        speak("A: *Good\nB: *night", voices=tmp_path)


def test_a_voice_that_is_not_the_pinned_one_is_named(speak, tmp_path):
    original = cast._download(f"en/en_US/ljspeech/medium/{MODEL}")
    (tmp_path / MODEL).symlink_to(original)
    (tmp_path / f"{MODEL}.json").write_bytes(original.with_name(f"{MODEL}.json").read_bytes() + b" ")
    with pytest.raises(ChantError, match=f"{MODEL}.json is damaged, or is another version"):
        speak("*Good *night", voices=tmp_path)


def test_only_the_first_download_needs_a_network_and_its_failure_names_the_cause(speak, monkeypatch):
    def offline(*arguments):
        raise ValueError("Check your connection.") from OSError(28, "No space left on device")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    assert cast._download(f"en/en_US/ljspeech/medium/{MODEL}").is_file()
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *arguments: None)
    with pytest.raises(ChantError, match="No space left on device.* voices folder"):
        cast._download(f"en/en_US/ljspeech/medium/{MODEL}")
