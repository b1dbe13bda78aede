import numpy as np
import pytest

import spacy_chant

STORY = "My grandmother walks to the station. She buys some apples there."


@pytest.fixture(scope="session")
def speak(voices):
    pytest.importorskip("pocketsphinx")
    return lambda doc, style="reading", **options: spacy_chant.say(doc, style=style, **options)


@pytest.fixture(scope="session")
def story(nlp):
    return nlp(STORY)


@pytest.fixture(scope="session")
def reading(speak, story):
    return speak(story)


@pytest.fixture(scope="session")
def paused():
    """A recording with a silence put in before some of its text's words."""

    def splice(recording, text, *words, seconds=0.6):
        starts = {moment["word"]: moment["start"] for moment in reversed(recording.timeline)}
        rate = recording.sample_rate
        places = [round(starts[text.index(word)] * rate) for word in words]
        return np.insert(recording.samples, np.repeat(places, round(seconds * rate)), 0), rate

    return splice
