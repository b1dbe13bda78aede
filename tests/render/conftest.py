import pytest


@pytest.fixture
def chant(marked):
    return marked("Ann: *Where's my *yellow um*brella? (clap)\nBen: It's *hanging be*hind the *door. (clap)")


@pytest.fixture
def reading(marked):
    return marked("On ^Monday / we fixed the ca^^noe. It ^^sank.")
