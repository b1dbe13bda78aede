import pytest

import spacy_chant


@pytest.fixture(scope="session")
def nlp():
    return spacy_chant.load()


@pytest.fixture(scope="session")
def marked(nlp):
    """A Doc with just the marks that are written."""
    return lambda text: spacy_chant.from_marked(nlp, text)


@pytest.fixture
def chant(marked):
    return marked("Ann: *Where's my *yellow um*brella? (clap)\nBen: It's *hanging be*hind the *door. (clap)")


@pytest.fixture
def reading(marked):
    return marked("On ^Monday / we fixed the ca^^noe. It ^^sank.")
