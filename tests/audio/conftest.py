import numpy as np
import pytest

from spacy_chant.audio import say


@pytest.fixture(scope="session")
def speak(marked, voices):
    """Says marked text with no click."""
    return lambda text, **options: say(marked(text), **{"click": False, **options})


@pytest.fixture(scope="session")
def heard():
    """The samples between two times."""
    return lambda recording, start, end: recording.samples[
        slice(*np.rint(np.array([start, end]) * recording.sample_rate).astype(int))
    ]
