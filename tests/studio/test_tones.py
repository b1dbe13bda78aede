"""Tones, their reasons, the layers and the exercises."""

import pytest

from spacy_chant.messages import message

TEXT = "Do you like bananas? I prefer yellow tomatoes, and apples."


def tone_of(teacher, word):
    return teacher.page.locator(f'#sheet .tone[data-word="{TEXT.index(word)}"]')


@pytest.fixture
def reader(server, visit):
    teacher = visit(server, locale="ja-JP", has_touch=True)
    teacher.write(TEXT)
    teacher.choose("reading")
    return teacher


def test_the_tone_tool_cycles_by_click_key_and_arrow(reader):
    reader.choose("tone")
    seen = []
    for act in (
        lambda: reader.click(reader.syllable("like")),
        lambda: reader.press("t"),
        lambda: reader.click(".tone.pinned"),
    ):
        act()
        seen.append(tone_of(reader, "like").get_attribute("aria-label"))
    assert seen == ["fall", "rise", "fall-rise"] and "↘↗like" in reader.download("marked")[1].decode()
    reader.choose("phrase")
    reader.click(reader.syllable("like"))
    assert not tone_of(reader, "like").count()


@pytest.mark.parametrize("way", ["hover", "focus", "tap"])
def test_a_reason_is_shown_in_the_pages_language(reader, way):
    reader.choose("unpin")
    getattr(reader.page.locator(reader.syllable("ba")), way)()
    assert reader.page.inner_text("#reason") == message("reason.yes/no question", "ja")
    reader.page.hover("#text")
    assert reader.page.is_hidden("#reason")


def test_only_a_readings_arrows_are_on_until_a_layer_is_chosen(reader):
    def layers():
        return {
            name
            for name in ("tone", "pitch", "ipa", "link")
            if reader.page.locator(f"#sheet [data-stanza] .{name}").count()
        }

    assert layers() == {"tone"}
    reader.choose("chant")
    assert not layers()
    reader.click("#look summary")
    reader.click("#chantTones")
    assert layers() == {"tone"}
    reader.choose("reading")
    reader.click("#look summary")
    for switch in ("#readingTones", "#pitch", "#ipa", "#links"):
        reader.click(switch)
    reader.page.reload()
    reader.wait()
    assert layers() == {"pitch", "ipa", "link"}


def test_each_exercise_prints_in_the_pages_language_with_its_key(reader):
    reader.choose("chant")
    reader.page.evaluate("() => { window.print = () => {} }")
    for layout in ("circles", "sort", "pauses", "arrows"):
        reader.click("#print-menu summary")
        reader.click(f"#print-menu [data-layout={layout}]")
        reader.page.wait_for_selector(f"#printout .layout-{layout}", state="attached")
        printed = reader.page.text_content("#printout")
        assert message(f"sheet.task.{layout}", "ja") in printed and message("sheet.key", "ja") in printed


def test_a_chants_sound_follows_the_readings_tones(speaking_server):
    def sound(tone):
        pins = [{"word": 8, "kind": "tone", "value": tone}]
        return speaking_server.post("export", text="We like rain.", pins=pins, format="wav").body

    assert sound(1)[:4] == b"RIFF" and sound(1) != sound(2)


def test_a_part_of_a_reading_leaves_room_to_repeat(speaking_server):
    text = "A: Hello there.\nB: Good morning."
    answer = speaking_server.post("audio", text=text, style="reading", start=20, sound={"echo": True}).json
    heard = [(each["word"], each["echo"]) for each in answer["timeline"] if not each["index"]]
    assert heard == [(19, False), (24, False), (19, True), (24, True)]


def test_a_later_chant_of_a_dialogue_plays_as_a_part(speaking_server):
    text = "A: Up we go.\nB: Down we go.\n\nB: Round we go.\nA: Home we go."
    answer = speaking_server.post("audio", text=text, start=text.index("Home")).json
    assert answer["notice"] is None and answer["timeline"][0]["word"] == text.index("Round")


def test_a_file_with_no_tones_gets_them_on_its_own_nuclei(api):
    answer = api.mark(**api.open("Do ^^you like tea? I ^^↗do.").json)
    words = answer["view"]["stanzas"][0]["lines"][0]["words"]
    assert [word["tone"] for word in words] == [None, "rise", None, None, None, "rise"]
