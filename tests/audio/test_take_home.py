import pytest

from spacy_chant import say

DIALOGUE = """Ken: *Where is the </script><i> *cat?
Yumi: *Under the *bed.
Ken: *Where is the *dog?
Yumi: *Out in the *shed."""
WATCH = """window.seen = {};
new MutationObserver(() => {
  window.seen[document.querySelector(".lit")?.textContent] = document.querySelector("audio").muted;
}).observe(document.querySelector("main"), { subtree: true, attributes: true });"""


@pytest.fixture(scope="module")
def lesson(speak, marked, tmp_path_factory):
    path = tmp_path_factory.mktemp("home") / "lesson.html"
    say(marked(DIALOGUE), path, bpm=110)
    return path


@pytest.fixture
def phone(lesson, chromium):
    """The page from its file, on a phone with no network."""
    size = {"width": 360, "height": 640}
    page, faults = chromium.new_page(offline=True, has_touch=True, locale="ja-JP", viewport=size), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda asked: asked.url.startswith(("file:", "blob:")) or faults.append(asked.url))
    page.goto(lesson.as_uri())
    yield page
    page.close()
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


def test_it_plays_in_firefox_and_fetches_nothing(lesson, firefox):
    from marionette_driver import Wait

    def run(script):
        return firefox.execute_script(script, sandbox=None)

    def lit_until(syllable):
        """Each syllable that was lit, and whether it was muted."""
        Wait(firefox, 20).until(lambda _: syllable in run("return window.seen"))
        return run("return window.seen")

    firefox.navigate(lesson.as_uri())
    run(WATCH)
    firefox.find_element("id", "slow").click()
    firefox.find_element("xpath", "//option[.='Yumi']").click()
    firefox.find_element("xpath", "//*[contains(@class, 'syllable')][.='Out']").click()
    assert lit_until("shed")["shed"] and "cat" not in lit_until("shed")
    firefox.find_element("xpath", "//*[contains(@class, 'syllable')][.='dog']").click()
    assert not lit_until("dog")["dog"]
    assert run("return document.querySelector('audio').playbackRate") < 1
    assert not run("return performance.getEntriesByType('resource').some(each => !/^blob:/.test(each.name))")
