import os
import shutil
import socket
from contextlib import suppress
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

import spacy_chant
from spacy_chant.audio.cast import cast_from

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

TOKEN_EXTENSIONS = (
    "chant_stress chant_prob chant_rests phrase_boundary phrase_boundary_prob stress_level "
    "syllable_texts syllable_beats syllable_levels syllables_guessed reading_doubt tone ipa linked"
)


@pytest.fixture(autouse=True)
def settings_folder(tmp_path_factory, monkeypatch):
    """The commands keep their checksums here, and the page its lessons, and not among the developer's own."""
    documents = tmp_path_factory.getbasetemp() / "documents"
    with suppress(ImportError):
        monkeypatch.setattr("platformdirs.user_documents_path", lambda: documents)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "settings"))


@pytest.fixture(scope="session")
def lacking():
    """Skips a test for want of a browser, a voice or an extra. CI has them all, so there it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def voices(lacking):
    try:
        cast_from()(0), cast_from()(1)
    except spacy_chant.ChantError as error:
        lacking(str(error))


@pytest.fixture(scope="module")
def chromium(lacking):
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("These tests need playwright.")
    if not shutil.which("chromium"):
        lacking("These tests need chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def firefox(lacking, tmp_path_factory):
    """The system's Firefox, as a Marionette session. Playwright drives only its own build."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and find_spec("marionette_driver")):
        lacking("These tests need marionette_driver, and Firefox on the PATH.")
    from marionette_driver.marionette import Marionette

    folder = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder))  # it writes there even when it is given a profile
        browser = Marionette(
            bin=program,
            port=port,
            headless=True,
            workspace=str(folder),
            gecko_log=str(folder / "log"),
            prefs={"media.cubeb.force_mock_context": True},  # a machine with no sound card plays nothing
        )
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


@pytest.fixture(scope="session")
def nlp():
    return spacy_chant.load()


@pytest.fixture(scope="session")
def marked(nlp):
    """A Doc with just the marks that are written."""
    return lambda text: spacy_chant.from_marked(nlp, text)


@pytest.fixture(scope="session")
def predicted(nlp):
    """What the pipeline makes of some notation's text, or of its marks as pins."""

    def predict(text, style="chant", fill=False):
        doc = spacy_chant.from_marked(nlp, text, fill=True) if fill else nlp(spacy_chant.strip_marks(text))
        return spacy_chant.to_marked(doc, style)

    return predict


@pytest.fixture(scope="session")
def annotations():
    """Every value that the components put on a Doc's tokens."""
    return lambda doc: {name: [token._.get(name) for token in doc] for name in TOKEN_EXTENSIONS.split()}


@pytest.fixture(scope="session")
def by_syllable():
    """A Doc's marks of one style, whatever its tokens and its spelling."""

    def marks(doc, style):
        spoken = [token for token in doc if token._.syllable_texts is not None]
        within, after = (
            ("syllable_beats", "chant_rests") if style == "chant" else ("syllable_levels", "phrase_boundary")
        )
        return [mark for token in spoken for mark in (*token._.get(within), *["|"] * token._.get(after))]

    return marks
