import shutil

import pytest

from spacy_chant import say

DIALOGUE = """Ken: *Where is the </script><i> *cat?
Yumi: *Under the *bed.
Ken: *Where is the *dog?
Yumi: *Out in the *shed."""


@pytest.fixture(scope="module")
def lesson(speak, marked, tmp_path_factory):
    path = tmp_path_factory.mktemp("home") / "lesson.html"
    say(marked(DIALOGUE), path, bpm=110)
    return path


@pytest.fixture
def phone(lesson):
    """The page from its file, on a phone with no network."""
    if not shutil.which("chromium"):
        pytest.skip("It needs chromium.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(
            offline=True, has_touch=True, locale="ja-JP", viewport={"width": 360, "height": 640}
        ).new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url),
        )
        page.goto(lesson.as_uri())
        yield page
        assert not faults


def sound(page, name):
    return page.evaluate(f"document.querySelector('audio').{name}")


def test_four_lines_are_small(lesson):
    assert lesson.stat().st_size < 300_000


def test_a_tapped_line_is_repeated_slowly_with_the_light(phone):
    assert phone.inner_text("#play") == "再生" and "</script><i>" in phone.inner_text("main")
    phone.check("#slow")
    phone.tap(".syllable:text-is('Out')")
    phone.wait_for_selector(".lit:text-is('shed')")
    assert sound(phone, "playbackRate") < 1
    phone.tap(".syllable:text-is('bed')")
    phone.wait_for_selector(".lit:text-is('bed')")
    phone.wait_for_selector("#play:text-is('再生')")
    assert sound(phone, "currentTime") < sound(phone, "duration") - 2


def test_one_speakers_part_is_left_to_the_pupil(phone):
    phone.select_option("select", "Yumi")
    phone.tap("#play")
    for syllable, is_muted in (("Where", False), ("Un", True), ("Where", False)):
        phone.wait_for_function(
            """([syllable, muted]) => document.querySelector('.lit')?.textContent === syllable
                && document.querySelector('audio').muted === muted""",
            arg=[syllable, is_muted],
        )
    assert sound(phone, "currentTime") > 3
