import json

import numpy as np
import pytest

import spacy_chant
from spacy_chant import listen
from spacy_chant.listening import slashes_of
from spacy_chant.render.view import view_of

pytest.importorskip("pocketsphinx")
signal = pytest.importorskip("scipy.signal")


def said(report):
    return [comment["text"] for comment in report["comments"]]


def test_the_model_reading_passes(story, reading):
    report = listen(story, reading)
    assert said(report) == []
    assert report["pauses"] == {"made": 1, "missed": 0, "extra": 0}
    assert min(report["fluency"], report["prosody"]) > 7.5
    starts = {moment["word"]: moment["start"] for moment in reversed(reading.timeline)}
    assert [word["start"] for word in report["words"]] == pytest.approx(sorted(starts.values()), abs=0.15)
    seconds = reading.timeline[-1]["end"] - reading.timeline[0]["start"]
    assert report["words_per_minute"] == pytest.approx(60 * 11 / seconds, rel=0.06)
    assert json.loads(json.dumps(report, allow_nan=False)) == report


@pytest.mark.parametrize(
    "language, comment",
    [
        ("en", "You paused after “the”. Say “the station” together."),
        ("ja", "「the」のあとで止まりました。「the station」は続けて言いましょう。"),
    ],
)
def test_a_pause_inside_a_phrase_is_corrected(story, reading, paused, language, comment):
    assert said(listen(story, paused(reading, story.text, "station"), language=language)) == [comment]


def test_a_halting_reading_gets_three_comments_and_lower_scores(story, reading, paused):
    halting = paused(reading, story.text, "grand", "the s", "station", "buys", "some", "apples", seconds=0.9)
    report = listen(story, halting)
    assert [comment["kind"] for comment in report["comments"]] == ["extra_pause", "slow", "extra_pause"]
    assert report["fluency"] < listen(story, reading)["fluency"] - 1.5


def test_a_pause_at_a_slow_slash_is_no_fault(speak):
    text = "My little brother wants to be a soccer player in the future."
    doc, slow = (spacy_chant.load(pace=pace)(text) for pace in ("natural", "slow"))
    assert spacy_chant.to_marked(doc, "reading") != spacy_chant.to_marked(slow, "reading")
    for marks in (doc, view_of(doc, "reading")):
        report = listen(marks, speak(slow, bpm=80))
        assert (report["pauses"]["extra"], said(report)) == (0, [])


@pytest.mark.parametrize("fill", [True, False])
def test_a_teachers_slash_must_be_kept(nlp, story, reading, fill):
    pinned = spacy_chant.from_marked(nlp, story.text.replace("walks", "walks /"), fill)
    assert said(listen(pinned, reading)) == ["Stop for a moment after “walks”."]
    assert listen(view_of(pinned, "reading"), reading, slashes=slashes_of(pinned)) == listen(pinned, reading)


def test_samples_may_be_stereo_integers_at_any_rate(story, reading):
    samples = (signal.resample_poly(reading.samples, 2, 1) * 3000).astype(np.int16)
    starts = [
        [word["start"] for word in listen(story, sound)["words"]]
        for sound in (reading, (np.c_[samples, samples], 2 * reading.sample_rate))
    ]
    assert starts[1] == pytest.approx(starts[0], abs=0.08)


def test_a_long_reading_is_followed_through_its_windows(nlp, story, reading, paused):
    hesitant, rate = paused(reading, story.text, "station")
    samples = np.concatenate([*[reading.samples] * 5, np.zeros(30 * rate), hesitant, *[reading.samples] * 5])
    report = listen(nlp(" ".join([story.text] * 11)), (samples, rate))
    hesitation = 5 * (len(story.text) + 1) + story.text.index("the s")
    assert [comment["word"] for comment in report["comments"]] == [hesitation]
    assert report["words"][-1]["end"] == pytest.approx(len(samples) / rate, abs=0.6)


def test_a_title_may_be_read_or_not(nlp, speak, story, reading):
    titled = nlp(f"A Morning in Town\n\n{story.text}")
    assert view_of(titled, "reading")["stanzas"][0]["title"]
    with_title = np.r_[speak(nlp("A morning in town.")).samples, reading.samples]
    for samples in (reading.samples, with_title):
        report = listen(titled, (samples, reading.sample_rate))
        assert (report["words"][0]["text"], said(report)) == ("My", [])


def test_the_word_that_stood_out_is_reported(marked, speak):
    report = listen(marked("We ran to the ^^door."), speak(marked("We ^^ran to the door.")))
    assert [(phrase["nucleus"], phrase["stood_out"]) for phrase in report["phrases"]] == [(14, 3)]


@pytest.mark.parametrize(
    "marks, spoken, heard, comments",
    [
        ("↗", "↗", "rise", []),
        ("↘", "↘", "fall", []),
        ("↘↗", "↘↗", "fall-rise", []),
        ("↗", "↘", "fall", ["Your voice went down at “morning”. Make it go up ↗."]),
        ("↘", "↗", "rise", ["Your voice went up at “morning”. Make it go down ↘."]),
    ],
)
def test_the_tune_is_compared_with_the_arrow(marked, speak, marks, spoken, heard, comments):
    doc, model = (marked(f"We are leaving in the ^^{arrow}morning.") for arrow in (marks, spoken))
    report = listen(doc, speak(model))
    assert (report["phrases"][0]["heard_tone"], said(report)) == (heard, comments)


def test_a_view_from_before_tones_is_still_judged(story, reading):
    view = view_of(story, "reading")
    for word in view["stanzas"][0]["lines"][0]["words"]:
        del word["tone"], word["said"]
    assert [phrase["tone"] for phrase in listen(view, reading)["phrases"]] == [None, None]


@pytest.mark.parametrize("lead_in", ["My name is Maya.", "Number twelve.", "OK, I'm ready."])
def test_words_said_before_the_text_are_not_taken_for_its_opening(nlp, speak, story, reading, lead_in):
    first = speak(nlp(lead_in))
    report = listen(story, (np.r_[first.samples, reading.samples], reading.sample_rate))
    assert report["comments"] == [] and report["words"][0]["start"] > first.seconds - 0.3
