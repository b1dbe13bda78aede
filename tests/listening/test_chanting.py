import numpy as np
import pytest

from spacy_chant import listen

CHANT = "*Pears, *peaches, *plums. (clap)\n*Fingers, *toes, *thumbs. (clap)"


@pytest.fixture(scope="module")
def chanted(marked, speak):
    return speak(marked(CHANT), "chant", bpm=70, click=False)


@pytest.mark.parametrize("bpm, click", [(80, False), (110, True)])
def test_our_own_chant_is_steady(marked, speak, bpm, click):
    report = listen(marked(CHANT), speak(marked(CHANT), "chant", bpm=bpm, click=click), "chant")
    assert (report["comments"], report["steadiness"], report["fluency"]) == ([], 1, None)
    assert report["tempo"] == pytest.approx(bpm, abs=3)


@pytest.mark.parametrize("shift, verdict", [(-0.15, "early"), (0.15, "late")])
def test_a_moved_syllable_is_caught(marked, chanted, shift, verdict):
    doc, rate, samples = marked(CHANT), chanted.sample_rate, chanted.samples.copy()
    moment = next(each for each in chanted.timeline if each["word"] == doc.text.index("toes"))
    own = np.arange(round(moment["start"] * rate), round(moment["end"] * rate))
    samples[own] = 0
    samples[own + round(shift * rate)] += chanted.samples[own]
    report = listen(doc, (samples, rate), "chant")
    assert [beat["verdict"] for beat in report["beats"]] == [None, None, None, None, verdict, None]
    assert report["comments"][0]["text"].startswith(f"“toes” came {verdict}.")


def test_a_breath_between_lines_moves_no_beat(marked, chanted, paused):
    doc = marked(CHANT)
    assert listen(doc, paused(chanted, doc.text, "Fingers", seconds=0.3), "chant")["comments"] == []


def test_two_beats_have_no_tempo(marked, speak):
    doc = marked("*Good *morning.")
    report = listen(doc, speak(doc, "chant", click=False), "chant")
    assert (report["tempo"], [beat["late"] for beat in report["beats"]]) == (None, [None, None])
