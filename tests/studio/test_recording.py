"""A learner records herself on the page, through Chromium's fake microphone."""

import io
import shutil
from base64 import b64encode

import numpy as np
import pytest

import spacy_chant
from spacy_chant.messages import message

soundfile = pytest.importorskip("soundfile")
pytest.importorskip("pocketsphinx")

TEXT = "My grandmother walks to the station. She buys some apples there."
HALTING = "My grandmother ^walks to the / ^^station. She buys some ^^apples there."
ADVICE = "You paused after “the”. Say “the station” together."
# What each sound that starts is: its rate, and the stretch that is played.
SPY = """const start = AudioBufferSourceNode.prototype.start;
window.played = [];
AudioBufferSourceNode.prototype.start = function (when, from, seconds) {
  if (seconds) played.push({ rate: this.buffer.sampleRate, from, seconds });
  start.call(this, when, from, seconds);
};"""


@pytest.fixture(scope="module")
def spoken(marked, nlp, voices):
    docs = {"halting": marked(HALTING), "fluent": nlp(TEXT)}
    return {name: spacy_chant.say(doc, style="reading") for name, doc in docs.items()}


@pytest.fixture(scope="module")
def chromium(chromium, spoken, tmp_path_factory):
    """Its microphone hears the halting reading, after a second's wait."""
    heard, halting = tmp_path_factory.mktemp("microphone") / "heard.wav", spoken["halting"]
    soundfile.write(heard, np.pad(halting.samples, (halting.sample_rate, 0)), halting.sample_rate)
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={heard}%noloop"]
    browser = chromium.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)
    yield browser
    browser.close()


def tutor(teacher, text=TEXT, style="reading"):
    teacher.choose(style)
    teacher.write(text)
    teacher.page.click("#open-tutor")
    teacher.page.wait_for_selector("#tutor[open]")
    return teacher.page


def opened(page, content):
    page.set_input_files("#recording-file", {"name": "aki.ogg", "mimeType": "audio/ogg", "buffer": content})
    page.wait_for_selector("#tutor:not([data-state=waiting])")


def from_a_phone(recording):
    file = io.BytesIO()
    soundfile.write(
        file, np.c_[recording.samples, 0 * recording.samples], recording.sample_rate, format="OGG"
    )
    return file.getvalue()


def test_she_records_hears_a_phrase_tries_again_and_saves(speaking_server, visit, spoken, nlp):
    page = tutor(visit(speaking_server, SPY, permissions=["microphone"]))
    assert "grandmother" in page.text_content("#script")
    page.click("#record")
    page.wait_for_selector("#tutor[data-state=recording]")
    page.wait_for_timeout(1000 * (spoken["halting"].seconds + 2))
    page.click("#record")
    page.wait_for_selector("#tutor[data-state=judged]")
    assert page.locator("#remarks li").all_text_contents() == [ADVICE]
    assert page.locator("#picture rect.extra_pause").count() == 1

    phrase = page.locator("#picture .phrase").last
    phrase.click()
    page.wait_for_function("() => played.length === 2")
    model, herself = page.evaluate("played")
    assert herself["rate"] == 16_000 != model["rate"]
    assert herself["from"] == pytest.approx(float(phrase.get_attribute("data-start")), abs=0.1)
    assert model["seconds"] == pytest.approx(herself["seconds"], abs=0.4)

    opened(page, from_a_phone(spoken["fluent"]))
    assert page.locator("#remarks li").all_text_contents() == ["I found nothing to correct."]
    assert page.locator("#tries tr:has-text('Extra pauses') td").all_text_contents() == ["1", "0"]

    page.click("text=Try 1")
    with page.expect_download() as download:
        page.click("#save-recording")
    saved = spacy_chant.listen(nlp(TEXT), download.value.path())
    assert [comment["text"] for comment in saved["comments"]] == [ADVICE]
    assert {path.suffix for path in speaking_server.folder.rglob("*.*")} <= {".chant", ".json", ""}


def test_a_recording_of_another_text_gets_a_message_in_her_language_and_no_score(server, visit, spoken):
    page = tutor(visit(server, locale="ja"), "Wash your hands before lunch, and put the chairs away.")
    opened(page, from_a_phone(spoken["fluent"]))
    assert page.text_content("#remarks") == message("listen.refused.wrong_text", "ja")
    assert page.locator("#tries tr").count() == 1 and page.is_visible("#save-recording")


def test_a_damaged_file_and_a_barred_microphone_are_explained(teacher):
    page = tutor(teacher)
    opened(page, b"not sound")
    assert page.text_content("#record-news") == message("page.record.damaged")
    page.click("#record")
    page.wait_for_selector("#tutor[data-state=ready]")
    causes = ("not_allowed", "no_microphone")
    assert page.text_content("#record-news") in [message(f"page.record.{cause}") for cause in causes]


def test_with_no_voice_for_the_model_she_still_hears_herself(server, visit, spoken):
    page = tutor(visit(server, SPY))
    opened(page, from_a_phone(spoken["fluent"]))
    page.locator("#picture .phrase").first.click()
    page.wait_for_function("() => played.length")
    assert page.text_content("#record-news") == message("page.refusal.no_voice")


def test_the_api_judges_against_the_pins(api, spoken):
    def kinds(*pins):
        sound = b64encode(spoken["halting"].wav).decode()
        answer = api.post("listen", text=TEXT, style="reading", pins=pins, recording=sound).json
        return [comment["kind"] for comment in answer["report"]["comments"]]

    assert kinds() == ["extra_pause"]
    assert kinds({"word": TEXT.index("the s"), "kind": "boundary", "value": 1}) == []


def test_the_api_names_why_a_recording_gets_no_score(api):
    answer = api.post("listen", text=TEXT, recording=b64encode(b"not sound").decode())
    assert (answer.status, answer.json["reason"]) == (422, "damaged")
