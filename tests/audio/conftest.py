import os

import numpy as np
import pytest

import spacy_chant
from spacy_chant.audio import say
from spacy_chant.audio.cast import cast_from


@pytest.fixture(scope="session")
def speak(marked):
    """Says marked text with no click. Without the voices, tests skip, except in CI."""
    try:
        cast_from()(0), cast_from()(1)
    except spacy_chant.ChantError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return lambda text, **options: say(marked(text), **{"click": False, **options})


@pytest.fixture(scope="session")
def heard():
    """The samples between two times."""
    return lambda recording, start, end: recording.samples[
        slice(*np.rint(np.array([start, end]) * recording.sample_rate).astype(int))
    ]
