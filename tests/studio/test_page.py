"""The page in Chromium. No test counts on a particular prediction."""

import json

CHANT = "Wash the dishes, dry my cups,\nFeed a kitten and two pups."
STORY = "After the rain we walked down to a harbour. Nobody came."


def test_type_pin_undo_and_reload(teacher):
    teacher.click("#new")
    assert teacher.page.is_visible("#empty")
    teacher.type(0, "Wash the dishes")
    assert teacher.shown(".syllable")[:2] == ["Wash", "the"]
    before = teacher.classes("the")
    teacher.click(teacher.syllable("the"))
    pinned = teacher.classes("the")
    assert "pinned" in pinned and ("beat" in pinned) != ("beat" in before)

    teacher.page.reload()  # before there was time to save
    teacher.wait()
    assert teacher.page.input_value("#text") == "Wash the dishes" and teacher.classes("the") == pinned
    teacher.click("#undo")
    assert teacher.classes("the") == before
    teacher.click("#redo")
    assert teacher.classes("the") == pinned

    teacher.click("#examples summary")
    teacher.click("#examples button")
    assert not teacher.shown(".pinned")
    teacher.press("Control+z")
    assert teacher.classes("the") == pinned


def test_claps_and_the_count(teacher):
    teacher.open("*Wash the *dishes, *dry my *cups,\n*Feed a *kitten and *two pups.")
    assert "7 beats. The last bar needs 1" in teacher.page.inner_text(".verdict")
    teacher.click(".gap >> nth=-1")
    assert teacher.shown(".pinned") == ["(clap)"] and "even bars" in teacher.page.inner_text(".verdict")
    teacher.click(".rest.pinned")
    assert not teacher.shown(".rest")


def test_the_beats_in_a_line_can_be_chosen(teacher):
    teacher.write("The morning light is on the distant hill,\nAnd all the little boats are lying still.")
    for count in (5, 2):
        teacher.page.select_option("#beats", str(count))
        teacher.wait()
        assert len(teacher.shown(":is(.beat, .rest)")) == 2 * count


def test_reading_pins(teacher):
    teacher.write(STORY)
    teacher.choose("reading")
    teacher.choose("sentence")
    teacher.click(teacher.syllable("we"))
    teacher.click(teacher.syllable("down"))
    assert teacher.shown(".level4")[0] == "down" and teacher.shown(".pinned") == ["down"]
    teacher.click(teacher.syllable("rain"))
    assert "level4" in teacher.classes("rain") and "level3" in teacher.classes("down")
    teacher.choose("pause")
    teacher.click(teacher.syllable("the"))
    assert teacher.page.locator('[data-word="6"].pinned').count() == 1

    teacher.click(".slash.full")
    assert "always ends with a pause" in teacher.page.inner_text("#notice")
    assert teacher.page.inner_text(".pin-sample") == "3 pins"
    teacher.choose("unpin")
    teacher.click(teacher.syllable("down"))
    assert teacher.page.inner_text(".pin-sample") == "2 pins"


def test_the_keyboard_is_enough(teacher):
    teacher.write("Wash the cups,\nKazuki.")
    teacher.press("Tab", "Tab")
    for _ in range(5):
        if not teacher.page.locator(".syllable:focus").count():
            teacher.press("Tab")
    teacher.press("ArrowRight", "Enter", "c")
    assert teacher.shown(".pinned") == ["the", "(clap)"] and teacher.page.inner_text(":focus") == "the"
    teacher.press("Delete")
    assert not teacher.shown(".pinned")

    teacher.press("End", "w")
    teacher.page.fill("#say-input", "Ka-zoo")
    teacher.press("Enter")
    assert "Keep the letters" in teacher.page.inner_text("#say-fault")
    teacher.page.fill("#say-input", "Kaz-u-ki")
    teacher.press("Tab")
    while teacher.page.input_value(":focus") != "2":
        teacher.press("ArrowRight")
    teacher.press("Enter")
    teacher.page.wait_for_selector(".respelt")
    assert teacher.shown(".respelt") == ["Kaz", "u", "ki"]
    assert teacher.download("marked")[1].startswith(b"# say = kaz-u-KI\n")


def test_an_opened_file_changes_only_where_it_is_clicked(teacher):
    teacher.open("# for Monday\r\nWash the *dishes,\r\n# slowly\r\ndry *my cups.")
    assert teacher.shown(".beat.written")[1:] == ["my"]
    teacher.type(0, "🐸 ")
    teacher.click(teacher.syllable("the"))
    expected = "# for Monday\n🐸 Wash *the *dishes,\n# slowly\ndry *my cups."
    assert teacher.download("marked") == ("mine.chant", expected.encode())


def test_every_download_and_the_worksheet(teacher):
    teacher.write(CHANT)
    starts = {
        "wav": b"RIFF",
        "docx": b"PK",
        "html": b"<!DOCTYPE",
        "csv": b"\xef\xbb\xbf",
        "svg": b"<",
        "ssml": b"<",
    }
    for format, start in starts.items():
        name, content = teacher.download(format)
        assert name == f"Wash the dishes, dry my cups.{format}" and content.startswith(start)
    assert json.loads(teacher.download("json")[1])[0]["text"] == CHANT
    assert b'id="lesson"' in teacher.download("take-home")[1]
    assert teacher.download("mp3")[1][:1] == b"\xff"
    assert b"Wash" in teacher.download("text")[1]

    teacher.page.evaluate("() => { window.print = () => document.body.classList.add('printed') }")
    teacher.click("#print-menu summary")
    teacher.click("#print-menu [data-layout=worksheet]")
    teacher.page.wait_for_selector(".printed")
    teacher.page.emulate_media(media="print")
    printed = teacher.page.inner_text("body")
    assert "ANSWER KEY" in printed and "Download" not in printed


def test_with_no_voice_it_plays_clicks_and_says_why(teacher):
    teacher.write(CHANT)
    teacher.page.fill("#bpm", "140")
    teacher.click("#play")
    teacher.page.wait_for_selector(".lit")
    assert "only the clicks" in teacher.page.inner_text("#notice")
    with teacher.page.expect_request("**/api/audio") as slower:
        teacher.page.fill("#bpm", "60")
    assert slower.value.post_data_json["sound"]["bpm"] == 60
    teacher.page.wait_for_selector(".lit")
    teacher.click("#play")
    assert not teacher.shown(".lit") and teacher.page.inner_text("#play") == "Play"


def test_a_voice_reads_with_its_syllables_lit_in_order(speaking_server, visit):
    teacher = visit(speaking_server)
    teacher.write("Five green frogs.")
    teacher.choose("reading")
    teacher.page.evaluate("""() => {
        window.lit = new Set();
        const note = (changes) => changes.forEach(({ target }) => lit.add(target.textContent));
        new MutationObserver(note).observe(sheet, { subtree: true, attributeFilter: ["class"] });
    }""")
    teacher.click("#play")
    teacher.page.wait_for_selector("#play[data-state=stopped]")
    assert teacher.page.evaluate("() => [...lit]") == ["Five", "green", "frogs"]
    assert teacher.page.is_hidden("#notice")


def test_markup_stays_text_and_a_long_text_is_kept(teacher):
    teacher.write('Say <img src=x> </style> now [b style="top:0"]')
    assert not teacher.page.locator("#sheet img").count()
    assert "</style>" in (shown := teacher.page.text_content("#sheet")) and "data-css" not in shown
    teacher.write("la " * 7000)
    assert "limit is 20,000" in teacher.page.inner_text("#notice")
    assert len(teacher.page.input_value("#text")) == 21_000
