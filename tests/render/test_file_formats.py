import csv
import io
import json
import re
import zipfile
from xml.etree import ElementTree

import docx
import pytest

from spacy_chant import export, from_marked


def table(doc, style="chant", **options):
    return list(csv.DictReader(io.StringIO(export(doc, "csv", style, options))))


def document(doc, style="chant", **options):
    return docx.Document(io.BytesIO(export(doc, "docx", style, options)))


def test_json_times_each_beat_and_rest(marked):
    (view,) = json.loads(
        export(marked("[clap] a gi*raffe (clap)\n*first, *please"), "json", options={"tempo": 120})
    )
    (stanza,) = view["stanzas"]
    assert [(each["time"], each["bar"], each["count"], each["text"]) for each in stanza["timeline"]] == [
        (0.0, 1, 1, None),
        (0.5, 1, 2, "raffe"),
        (1.0, 1, 3, None),
        (1.5, 1, 4, "first"),
        (2.0, 2, 1, "please"),
    ]
    assert stanza["duration"] == 2.5
    for each in stanza["timeline"]:
        assert each["rest"] or view["text"][each["start"] : each["end"]] == each["text"]


def test_csv_has_a_row_for_each_syllable_and_rest(chant, reading):
    rows = table(chant, tempo=60)
    assert [row["beat"] for row in rows if row["beat"]] == list("01234567")
    assert [(row["speaker"], row["time"]) for row in rows if row["kind"] == "rest"] == [
        ("Ann", "3.0"),
        ("Ben", "7.0"),
    ]
    assert "".join(row["syllable"] for row in rows if row["word"] == "umbrella") == "umbrella"
    ends = [(row["word"], row["boundary"]) for row in table(reading, "reading") if row["boundary"]]
    assert ends == [("Monday", "phrase"), ("canoe", "sentence"), ("sank", "sentence")]


def test_ssml_says_only_the_speech_and_breaks_for_a_beat(marked):
    ssml = export(marked("A: *Tea (お茶) and *____, (clap) *please! (x2)"), "ssml", options={"tempo": 120})
    beat, strong = '<break time="500ms"/>', '<prosody rate="85%" volume="x-loud">{}</prosody>'.format
    assert f"<s>{strong('Tea')} and {beat},{beat} {strong('please')}!</s>" in ssml


def test_ssml_can_name_a_voice_and_spells_out_what_was_corrected(nlp):
    doc = from_marked(nlp, "Haruki has a pen.", fill=True, say=["HA-ru-ki"])
    lines = export(doc, "ssml", options={"voice": "en-US-JennyNeural"}).splitlines()
    assert (lines[2], lines[-2]) == ('<voice name="en-US-JennyNeural">', "</voice>")
    assert re.findall('<phoneme alphabet="ipa" ph="(.).*?">(.*?)<', lines[4]) == [("ˈ", "Haruki")]


def test_word_does_not_open_in_compatibility_mode(reading):
    settings = zipfile.ZipFile(io.BytesIO(export(reading, "docx", "reading"))).read("word/settings.xml")
    assert re.search(rb'"compatibilityMode"[^>]*w:val="15"', settings)


def test_ssml_pauses_at_slashes_and_leans_on_nuclei(reading):
    assert export(reading, "ssml", "reading").splitlines()[3:5] == [
        '<s>On <prosody rate="90%" volume="loud">Monday</prosody><break strength="medium"/> '
        'we fixed the <prosody rate="85%" volume="x-loud">canoe</prosody>.</s>',
        '<s>It <prosody rate="85%" volume="x-loud">sank</prosody>.</s>',
    ]


def test_svg_dots_stand_in_four_columns(chant):
    dots = ElementTree.fromstring(export(chant, "svg", options={"legend": False})).findall(".//{*}circle")
    assert [dot.get("fill") == "none" for dot in dots] == [False, False, False, True] * 2
    across = [float(dot.get("cx")) for dot in dots]
    assert across[:4] == across[4:] == sorted(set(across))


def test_svg_bubbles_grow_with_stress(reading):
    svg = ElementTree.fromstring(export(reading, "svg", "reading", {"legend": False}))
    radii = [float(bubble.get("r")) for bubble in svg.findall(".//{*}circle")]
    assert [sorted(set(radii)).index(radius) + 1 for radius in radii] == [1, 3, 1, 1, 2, 1, 1, 4, 1, 4]


def test_docx_chant_is_a_table_with_styled_beats(chant):
    row = document(chant).tables[0].rows[1]
    assert [cell.text for cell in row.cells][:4] == ["Ben:", "It's", "●\nhanging", "●\nbehind the"]
    assert [run.style.name for run in row.cells[2].paragraphs[-1].runs][0] == "Beat"


def test_docx_in_bold_is_one_paragraph_that_flows(reading):
    (paragraph,) = document(reading, "reading", marks="bold", legend=False).paragraphs
    assert paragraph.text == "On Monday\xa0/ we fixed the canoe.\xa0// It sank.\xa0//"
    assert [run.text for run in paragraph.runs if run.style.name == "Sentence Stress"] == ["noe", "sank"]


@pytest.mark.parametrize(("paper", "millimetres"), [("A4", (210, 297)), ("letter", (216, 279))])
def test_docx_key_starts_a_page_of_the_asked_paper(chant, paper, millimetres):
    sheet = document(chant, layout="worksheet", paper=paper)
    section = sheet.sections[0]
    assert (round(section.page_width.mm), round(section.page_height.mm)) == millimetres
    assert [each.text for each in sheet.paragraphs if each.paragraph_format.page_break_before] == [
        "Answer key"
    ]
