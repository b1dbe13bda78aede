"""My lessons in Chromium. test_both_browsers.py has two tabs and a restart."""

import errno
import json
import os

CHANT = "Wash the dishes, dry my cups,\nFeed a kitten and two pups."
OTHER = "Lemons, melons, plums.\nHere the farmer comes."


def test_each_text_is_kept_with_its_own_undo(teacher, server):
    teacher.write(CHANT)
    teacher.click(teacher.syllable("my"))
    teacher.click("#new")
    teacher.write(OTHER)
    teacher.press("Control+z", "Control+z")
    assert teacher.text == CHANT
    teacher.click(teacher.syllable("two"))
    assert len(teacher.lessons()) == 2 and sorted(server.texts().values()) == [OTHER, CHANT]
    teacher.page.click("#kept button:has-text('Lemons')")
    teacher.page.wait_for_selector(teacher.syllable("plums"))
    teacher.lessons()
    teacher.page.click("#kept button:has-text('Wash')")
    teacher.page.wait_for_selector(teacher.syllable("two"))
    teacher.click("#undo")
    assert teacher.shown(".pinned") == ["my"]


def test_a_text_that_is_typed_over_stays_a_lesson(teacher, server):
    teacher.write(CHANT)
    teacher.saved()
    teacher.write(OTHER)
    assert "still in My lessons" in teacher.page.inner_text("#notice")
    teacher.saved()
    assert sorted(server.texts().values()) == [OTHER, CHANT]


def test_the_list_renames_copies_searches_deletes_and_brings_back(teacher, server):
    page = teacher.page
    teacher.write(CHANT)
    teacher.lessons()
    page.click("[data-action=rename]")
    page.fill("#kept input", "a/b")
    page.keyboard.press("Enter")
    page.wait_for_selector("#lessons-news:has-text('none of')")
    page.fill("#kept input", "1組 & 2組")
    page.keyboard.press("Enter")
    page.click("[data-action=copy]")
    page.wait_for_selector("#kept li >> nth=1")
    page.fill("#search", "(2) kitten")
    page.wait_for_selector("#kept li >> nth=1", state="detached")
    page.click("[data-action=delete]")
    page.wait_for_selector("#no-lessons")
    assert list(server.texts()) == ["1組 & 2組"]
    page.click("#lessons-news button")
    page.wait_for_selector("#kept li")
    page.click("#lessons-close")
    teacher.type(0, "Now ")
    teacher.saved()
    assert server.texts() == {"1組 & 2組": f"Now {CHANT}", "1組 & 2組 (2)": CHANT}


def test_a_long_list_grows_as_it_is_scrolled(teacher, server):
    for number in range(70):
        (server.folder / f"Week {number}.chant").write_text("*Go *on.")
    teacher.lessons()
    teacher.page.locator("#kept li").last.scroll_into_view_if_needed()
    teacher.page.wait_for_selector("#kept li >> nth=69")
    assert len(set(teacher.page.locator("#kept b").all_text_contents())) == 70


def test_a_full_disk_is_shown_and_the_work_waits_through_a_reload(teacher, server, monkeypatch):
    def refuse(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        teacher.write(CHANT)
        teacher.page.wait_for_selector("#warning:has-text('disk has room')")
        teacher.page.reload()
        teacher.wait()
        assert teacher.text == CHANT
    teacher.saved()
    assert list(server.texts().values()) == [CHANT] and teacher.page.is_hidden("#warning")


def test_a_file_that_is_edited_meanwhile_is_taken_up(teacher, server):
    teacher.write(CHANT)
    teacher.saved()
    next(server.folder.glob("*.chant")).write_text("*Wash the *plates.")
    teacher.page.evaluate("() => dispatchEvent(new Event('focus'))")
    teacher.page.wait_for_selector("#notice:has-text('changed outside')")
    assert teacher.text == "Wash the plates."
    teacher.click("#undo")
    assert teacher.text == CHANT


def test_without_the_key_work_waits_for_it(server, visit):
    teacher = visit(server, address=server.address)
    teacher.write(CHANT)
    teacher.page.wait_for_selector("#saved[data-state=failed]")
    assert "whole address" in teacher.page.inner_text("#warning") and not server.texts()
    teacher.page.goto(server.printed)
    teacher.saved()
    assert list(server.texts().values()) == [CHANT] and server.key not in teacher.page.url


def test_the_browser_is_opened_by_a_file_that_leads_to_the_lessons(server, visit, nlp):
    from spacy_chant.studio import create_app

    doorway = create_app(nlp, lessons=server.folder).state.key.doorway(server.address)
    assert server.key not in doorway
    teacher = visit(server, address=doorway)
    teacher.write(CHANT)
    teacher.saved()
    assert list(server.texts().values()) == [CHANT]


def test_the_earlier_pages_work_is_brought_over_whole(server, visit):
    def draft(text, **more):  # as its first release kept one, with no `beats`
        return {"text": text, "style": "chant", "pace": None, "pins": [], "say": [], "choices": [], **more}

    pins = [{"word": 21, "kind": "beat", "value": 1, "syllable": 0}]
    choices = [{"word": 0, "end": len(CHANT), "rank": 1, "pins": []}]
    kept = {
        "work": {
            "past": [draft(OTHER), draft(""), draft(CHANT)],
            "draft": draft(CHANT, pins=pins, choices=choices),
            "future": [draft("Reached only by Redo.")],
        },
        "settings": {"bpm": "70"},
    }
    script = f"""if (!localStorage.seen) for (const [name, value] of Object.entries({json.dumps(kept)}))
        localStorage.seen = localStorage[`spacy-chant.1.${{name}}`] = sessionStorage[`spacy-chant.1.${{name}}`] =
            JSON.stringify(value)"""
    teacher = visit(server, script)
    assert teacher.shown(".pinned") == ["my"] and "Rhythm 2" in teacher.page.inner_text(".stepper")
    teacher.page.reload()
    teacher.wait()
    assert sorted(server.texts().values()) == [OTHER, "Reached only by Redo.", CHANT]
    assert teacher.page.input_value("#bpm") == "70"
    teacher.press("Control+y")
    assert teacher.text == "Reached only by Redo."
    teacher.press(*["Control+z"] * 4)
    assert teacher.text == OTHER
