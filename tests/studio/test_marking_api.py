import io
import random
import sys
import wave
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

import spacy_chant

CHANT = """Wash the dishes, dry the cups,
Feed the kittens and the pups.
Don't forget the 25 socks,
Put them in a wooden box."""
STORY = "When the rain stopped we walked down to the harbour and counted the boats. Nobody was there."


def words(answer):
    return {
        word["start"]: word
        for stanza in answer["view"]["stanzas"]
        for line in stanza["lines"]
        for word in line["words"]
    }


def holds(pin, word):
    syllable = word["syllables"][pin["syllable"]]
    if pin["kind"] == "level":
        highest = max(each["level"] for each in word["syllables"])
        return syllable["level"] >= pin["value"] if pin["value"] else highest < 3
    found = {"beat": syllable["beat"] is not None, "rests": word["rests"], "boundary": word["boundary"]}
    return found[pin["kind"]] == pin["value"]


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_marks_are_the_librarys_own(api, nlp, style):
    assert api.mark(text=CHANT, style=style)["marked"] == spacy_chant.to_marked(nlp(CHANT), style)


@pytest.mark.parametrize(
    "style, text, values",
    [
        ("chant", CHANT, {"beat": [0, 1], "rests": [0, 1, 2]}),
        ("reading", "🐸 We can't fold paper today. Try again.", {"boundary": [0, 1], "level": [0, 0, 3, 4]}),
    ],
)
def test_every_pin_holds_or_is_reported(api, style, text, values):
    chance, found = random.Random(0), list(words(api.mark(text=text)).values())
    for count in range(1, 40):
        pins = [
            {
                "word": word["start"],
                "kind": (kind := chance.choice(list(values))),
                "value": chance.choice(values[kind]),
                "syllable": chance.randrange(len(word["syllables"])),
            }
            for word in chance.choices(found, k=count)
        ]
        answer = api.mark(text=text, style=style, pins=pins)
        unused = {each["pin"] for each in answer["unused"]}
        assert all(
            holds(pin, words(answer)[pin["word"]]) for age, pin in enumerate(pins) if age not in unused
        )
        assert count - 1 not in unused or "ends with a pause" in answer["unused"][-1]["reason"]


def test_pins_that_lost_their_place_are_reported(api):
    pins = [
        {"word": 1, "kind": "beat", "value": 1},
        {"word": 0, "kind": "beat", "value": 1, "syllable": 3},
        {"word": 5, "kind": "rests", "value": 0},
    ]
    answer = api.mark(text="Jump high! (clap)", pins=pins)
    assert [each["pin"] for each in answer["unused"]] == [0, 1, 2]


def test_each_alternative_can_be_chosen(api, nlp):
    for rank, alternative in enumerate(nlp(CHANT)._.chant_alternatives):
        answer = api.mark(text=CHANT, choices=[{"word": 0, "rank": rank}])
        assert answer["marked"] == alternative["marked"]
        differences = answer["chants"][0]["readings"][rank]["pins"]
        assert bool(differences) == bool(rank)
        assert all(holds({"syllable": 0, **pin}, words(answer)[pin["word"]]) for pin in differences)


@pytest.mark.parametrize("pace", ["slow", "fast"])
def test_a_pace_is_for_one_request_only(api, nlp, pace):
    expected = spacy_chant.to_marked(spacy_chant.load(pace=pace)(STORY), "reading")
    assert api.mark(text=STORY, style="reading", pace=pace)["marked"] == expected
    assert nlp.get_pipe("phrase_boundary").pace == "natural"


def test_a_pipeline_of_one_style_serves_that_style(server):
    server.nlp = nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("stress_level")
    server.stop()
    server.start()
    assert server.mark(text=STORY, style="reading")["marked"] == spacy_chant.to_marked(nlp(STORY), "reading")
    assert "no chant marks" in server.post("mark", text=CHANT).json["error"]


def test_twenty_clients_at_once_get_their_own_answers(api):
    drafts = [
        {
            "text": f"{CHANT}\nCount to {number}.",
            "style": ("chant", "reading")[number % 2],
            "pace": ("slow", "natural", "fast")[number % 3],
            "pins": [{"word": 0, "kind": "rests", "value": number % 5}],
        }
        for number in range(20)
    ]
    with ThreadPoolExecutor(20) as pool:
        together = list(pool.map(lambda draft: api.mark(**draft), drafts))
    assert together == [api.mark(**draft) for draft in drafts]


@pytest.mark.parametrize("style", ["chant", "reading"])
@pytest.mark.parametrize("text", ["", " \n", "…", "こんにちは", "A:", "(clap)", "\0"])
def test_a_text_with_no_words_has_no_marks(api, text, style):
    assert not words(api.mark(text=text, style=style, pins=[{"word": 0, "kind": "beat", "value": 1}]))


@pytest.mark.parametrize(
    "style, marked",
    [
        (
            "chant",
            "# by 3B\nWash *the dishes, dry cups, (clap) (clap)\nFeed the *kit*tens and \\* the pups.",
        ),
        ("chant", "# say = KA-zu-ki\n🐸 *Kazuki *doesn't (clap) mind.\n\n# next\nA: One *more."),
        ("reading", "When the rain / stopped we walked. ^↗Nobody ^↘was ^^↗there. It was har^^↘bour day."),
    ],
)
def test_a_chant_file_stays_as_written(api, style, marked):
    draft = api.open(marked).json
    assert draft["style"] == style
    assert api.post("export", **draft, format="marked").body.decode() == marked


def test_what_a_chant_file_leaves_unmarked_is_predicted(api, nlp):
    marked = f"Sweep *the floor.\n\n{CHANT.replace('cups,', 'cups, (clap)').replace('Feed', '~Feed')}"
    expected = spacy_chant.to_marked(spacy_chant.from_marked(nlp, marked, fill="unmarked"))
    assert api.mark(**api.open(marked).json)["marked"] == expected


def test_other_files_are_plain_text(api):
    assert api.open("A *star\r\nis “far”".encode("utf-16"), "a.txt").json == {"text": "A *star\nis “far”"}


@pytest.mark.parametrize("name, content", [("a.docx", "not Word"), ("a.chant", "Go * on"), ("a.txt", "")])
def test_a_bad_file_is_named(api, name, content):
    answer = api.open(content, name)
    assert answer.status == 422 and answer.json["error"].startswith(f"Can't open {name}: ")


@pytest.mark.parametrize("style", ["chant", "reading"])
@pytest.mark.parametrize("format", ["text", "json", "csv", "html", "svg", "ssml"])
def test_downloads_are_the_librarys_own(api, nlp, format, style):
    body = api.post("export", text=CHANT, style=style, format=format).body
    assert body.decode("utf-8-sig") == spacy_chant.export(nlp(CHANT), format, style)


def test_without_a_voice_there_are_clicks_and_a_reason(api):
    answer = api.post("audio", text=CHANT).json
    assert "only the clicks" in answer["notice"]
    with wave.open(io.BytesIO(b64decode(answer["wav"]))) as file:
        assert file.getnframes() / file.getframerate() == answer["seconds"] > answer["timeline"][-1]["start"]
    assert api.post("export", text=CHANT, format="wav").status == 422
    assert api.post("export", text=CHANT, format="wav", sound={"voice": False}).body[:4] == b"RIFF"


def test_without_the_audio_extra_the_reason_says_what_to_install(api, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "spacy-chant[audio]" in api.post("audio", text=CHANT).json["notice"]
    assert "spacy-chant[audio]" in api.post("audio", text=STORY, style="reading").json["error"]


def test_a_spelling_that_fits_no_word_is_reported(api):
    answer = api.mark(text="Haruki's in room 101.", say=["HA-ru-ki", "101=one oh one", "KEN-ji"])
    assert answer["unused_say"] == ["KEN-ji"]


@pytest.mark.parametrize("pace", [None, "fast"])
def test_a_saved_reading_can_be_opened_as_its_pace_and_its_corrections(api, pace):
    long = "The children of the village carried their lanterns along the river to the old stone bridge."
    pins = [{"word": STORY.index("we "), "kind": "level", "value": 4, "syllable": 0}]
    draft = {"text": f"{STORY} {long} {long}", "style": "reading", "pace": pace, "pins": pins}
    opened = api.open(api.post("export", **draft, format="marked").body, "a.chant&as_written=false").json
    assert api.mark(**opened)["marked"] == api.mark(**draft)["marked"]
    assert opened["pace"] == pace and len(opened["pins"]) <= 2


@pytest.mark.parametrize("style, line", [("chant", f"{CHANT}\n\n"), ("reading", f"{STORY} ")])
def test_the_parts_of_a_long_text_hold_each_word_once(api, style, line):
    from spacy_chant.studio.parts import part_at

    answer, heard, start = api.mark(text=f"A Long One\n\n{line * 14}", style=style), [], 0
    while start is not None:
        view, origin, start = part_at(answer["view"], start)
        heard.append([at + origin for at, word in words({"view": view}).items() if word["phones"]])
    assert len(heard) > 1 and sum(heard, []) == list(words(answer))[3:]


def test_a_speaker_keeps_their_voice_in_a_part(api):
    from spacy_chant.audio.script import breaths
    from spacy_chant.studio.parts import part_at

    view = api.mark(text="A: Hello there.\nB: Good morning.\nA: Sit down.", style="reading")["view"]
    assert [breath.speaker for breath in breaths(part_at(view, 20).view, lambda word: False)] == [1, 0]
