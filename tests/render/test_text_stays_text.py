"""Whatever the user typed, or named a file, is shown and never acted on."""

import csv
import io
import json
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from spacy_chant.render import FORMATS, export

STYLES = ["chant", "reading"]
MARKUP = "<i id=\"x\">Rock</i> & ]]><!-- 'roll' &amp; =MAX(B2)"


def parsed(written, name):
    if name == "docx":
        return etree.fromstring(zipfile.ZipFile(io.BytesIO(written)).read("word/document.xml"))
    return html.fromstring(written).body if name == "html" else etree.fromstring(written.encode())


def letters(text):
    """Without spacing, and without the marks that are written among the letters."""
    return re.sub(r"\(clap\)|[\s/-]", "", text)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", ["html", "svg", "docx", "ssml"])
def test_markup_in_the_text_a_title_or_a_name_is_text(nlp, name, style):
    options = {"title": MARKUP, "name": MARKUP, "marks": "bold", "counts": False, "tones": False}
    root = parsed(export(nlp(MARKUP), name, style, options), name)
    assert not root.xpath("//*[local-name()='i' or @id='x'] | //comment()")
    assert letters("".join(root.itertext())).count(letters(MARKUP)) == {"ssml": 1, "svg": 4}.get(name, 3)


@pytest.mark.parametrize("formula", ["=MAX(B2)", "+7", "-2+3", "@cmd", "\t=1", "＝A1", "a;=1"])
def test_no_csv_cell_is_a_formula(nlp, formula):
    written = export(nlp(f"Two + two = four {formula}"), "csv", options={"name": formula})
    rows = list(csv.reader(io.StringIO(written)))
    assert not [cell for row in rows for cell in row if re.match(r"\s*[=+@＝-]", cell)]
    assert f'{formula.strip()}"' in written.splitlines()[1]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "docx"])
def test_control_characters_never_reach_a_terminal(nlp, name):
    hostile = "Go \x1b[2Jhome\x07 \x9b31m now\x00 \u202eplease"
    written = export(nlp(hostile), name, options={"title": hostile, "name": hostile + "\udc80"})
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\udc80]", written)
    assert name != "json" or json.loads(written)[0]["text"] == hostile


FRAGMENTS = [
    *("banana", "I", "can't", "T-shirt", "25", "$3.50", "Mr.", "____", "Zorblatt", "ねこ", "café", "🎵"),
    *("A:", "B:", "1.", "(x2)", "[clap]", "(stamp x2)", "•", "www.example.org"),
    *(
        " ",
        " ",
        " ",
        " ",
        "  ",
        "\n",
        "\n\n",
        "\r\n",
        "\t",
        ",",
        ".",
        "?",
        '"',
        "(",
        ")",
        "—",
        "<",
        "&",
        "\x0c",
    ),
]


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.sampled_from(STYLES), st.booleans())
def test_any_text_is_shown_whole_with_every_beat(nlp, text, style, interactive):
    (view,) = json.loads(export(nlp(text), "json", style, {"tempo": 90}))
    options = {"legend": False, "interactive": interactive, "flag_guessed": interactive}
    page = parsed(export(view, "html", options=options), "html").find_class("sheet")[0]
    if style == "chant":
        beats = sum(stanza["beats"] for stanza in view["stanzas"])
        assert len(page.find_class("cell")) == beats
        assert beats == sum(len(stanza["timeline"]) for stanza in view["stanzas"])
    # Claps and numerals that are written out add to the text, but nothing may be lost or moved.
    shown = iter(page.text_content())
    assert all(letter in shown for letter in re.sub(r"\s|\[clap\]|\(stamp x2\)", "", text))
    for name in ("svg", "ssml"):
        parsed(export(view, name, options=options), name)
    assert export(view, "text", options=options).strip() or not page.text_content().strip()
