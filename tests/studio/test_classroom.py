"""The page on a projector, on a phone, on paper and in Japanese, in Chromium."""

import re

import pytest

VERSE = "Wash the dishes, dry my cups,\nFeed a kitten and two pups.\n"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
IN_SIGHT = """each => {
    const [box, frame] = [each.getBoundingClientRect(), paper.getBoundingClientRect()];
    return box.top >= frame.top && box.bottom <= Math.min(frame.bottom, innerHeight);
}"""


def test_big_view_is_large_shows_the_next_line_and_edits_nothing(teacher):
    teacher.write(VERSE * 8)
    rhythm, rows = teacher.rhythm, teacher.page.locator("#sheet tr")
    teacher.click("#big")
    assert rows.first.evaluate("row => parseFloat(getComputedStyle(row).fontSize)") >= 44
    assert teacher.page.locator("#paper").bounding_box()["height"] > 0.88 * 720
    rows.nth(10).locator(".syllable").first.click()
    rows.nth(10).locator(".lit").wait_for()
    assert rows.nth(10).evaluate(IN_SIGHT) and rows.nth(11).evaluate(IN_SIGHT)
    teacher.press("Control+z", "Escape")
    assert teacher.page.is_visible("#text") and teacher.rhythm == rhythm and not teacher.shown(".pinned")


@pytest.mark.parametrize("device, locale", [(PHONE, "en-US"), (PHONE, "ja-JP"), (TABLET, "ja-JP")])
def test_the_marks_are_in_sight_and_follow_the_caret(server, visit, device, locale):
    teacher = visit(server, locale=locale, **device)
    syllables = teacher.page.locator("#sheet .syllable")
    assert syllables.first.evaluate(IN_SIGHT)
    assert teacher.page.evaluate("() => document.documentElement.scrollWidth") == device["viewport"]["width"]
    teacher.write(VERSE * 12)
    assert syllables.last.evaluate(IN_SIGHT)
    teacher.press("Control+Home")
    assert syllables.first.evaluate(IN_SIGHT)


def test_the_browsers_print_gives_what_is_on_screen_without_editing_aids(teacher):
    def printed():
        teacher.page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
        assert not teacher.page.locator("#printout :is(.pinned, .guessed, .doubtful, .tally)").count()
        return teacher.page.text_content("#printout")

    teacher.write("Zorblax likes to wash the cups.")
    teacher.click(teacher.syllable("the"))
    before = printed()
    assert teacher.shown(".guessed") and "cups" in before and "guessed" not in before
    teacher.page.evaluate("() => { window.print = () => document.body.classList.add('printed') }")
    teacher.click("#print-menu summary")
    teacher.click("#print-menu [data-layout=worksheet]")
    teacher.page.wait_for_selector(".printed")
    assert "Answer key" in printed()
    teacher.page.evaluate("() => dispatchEvent(new Event('afterprint'))")
    assert printed() == before


@pytest.mark.parametrize("locale, words", [("en-GB", "Connect to the internet"), ("ja", "インターネット")])
def test_a_reading_with_no_voice_says_so_in_plain_words(server, visit, locale, words):
    teacher = visit(server, locale=locale)
    teacher.choose("reading")
    teacher.click("#play")
    teacher.page.wait_for_selector("#notice")
    assert words in (notice := teacher.page.inner_text("#notice")) and not re.search("onnx|http", notice)


def test_a_japanese_page_has_no_english_of_its_own(server, visit):
    teacher = visit(server, locale="ja-JP")
    for style in ("chant", "reading"):
        teacher.choose(style)
        own = teacher.page.locator("header, footer, #tools, #advice, .foot, .tally, #say").all_text_contents()
        assert set(re.findall(r"(?<![.\w])[A-Za-z]{3,}", " ".join(own))) <= {"Word", "Esc", "IPA"}


def test_a_long_reading_plays_from_any_sentence_and_goes_on(speaking_server, visit):
    teacher = visit(speaking_server)
    teacher.choose("reading")
    text = "We walked down to the harbour and counted all the boats. " * 68
    teacher.write(f"{text}Then frogs sang. {text}")
    teacher.choose("hear")
    with teacher.page.expect_request(
        lambda request: (request.post_data_json or {}).get("start", 0) > len(text) + 20
    ):
        teacher.click(teacher.syllable("sang"))
    assert int(teacher.page.get_attribute(".lit", "data-word")) - len(text) in (0, 5, 11)
