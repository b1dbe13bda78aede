import numpy as np
import pytest

from spacy_chant.audio.chanting import stress_beats
from spacy_chant.audio.script import breaths
from spacy_chant.audio.spelling import spell
from spacy_chant.audio.stretching import stretch, whole_frames
from spacy_chant.render.view import view_of


@pytest.mark.parametrize(
    "text, expected",
    [
        ("*Go to the *shop.", ["ɡˈəʊ tə ðə ʃˈɒp."]),
        ("*Go *to the *end!", ["ɡˈəʊ tˈuː ði ˈɛnd!"]),
        ("*Who is it *for?", ["hˈuː ɪz ɪt fˈɔːɹ?"]),
        ("A *big red *sofa", ["ɐ bˈɪɡ ɹˌɛd sˈəʊfɐ."]),
        ("*Pa*per", ["pˈeɪpˈɜːɹ."]),
        ("*Shh, *7 *cats.", ["ʃ, sˈɛvən kˈats."]),
        ("Tom: *Jump (clap) and *run. (twice)", ["dʒˈʌmp,", "ɐnd ɹˈʌn."]),
        ("*/b/ */sh/", ["bˈə ʃ."]),
        ("My *name is *___ to*day.", ["maɪ nˈeɪm ɪz,", "tədˈeɪ."]),
    ],
)
def test_what_the_voice_is_given(marked, text, expected):
    spoken = breaths(view_of(marked(text), "chant"), lambda word: word["rests"] > 0)
    assert ["".join(spell(stress_beats(u), u.punctuation).symbols[2:-1:2]) for u in spoken] == expected


def test_a_long_line_is_cut_into_breaths(marked):
    spoken = breaths(view_of(marked("la " * 199 + "^^la"), "reading"), lambda word: False)
    assert [len(utterance.words) for utterance in spoken] == [80, 80, 40]


@pytest.mark.parametrize("total", [5, 9, 16, 60])
def test_stretching_fills_the_time_and_drops_no_sound(total):
    frames = whole_frames(stretch(np.array([4.0, 1, 7, 4]), np.array([0.3, 0, 1, 1]), total))
    assert frames.sum() == total
    assert frames.min() >= 1
