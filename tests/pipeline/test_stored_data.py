"""Files from each released format version. Add a folder for a new version, and never change an old one."""

import json
from pathlib import Path

import pytest
from spacy.tokens import DocBin

import spacy_chant
from spacy_chant import ChantError, to_marked

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
CHANT = "*Lemons, *melons, *limes. (clap)\n*Say them *seven *times. (clap)"


def test_a_saved_pipeline_opens_and_marks_as_it_did():
    doc = spacy_chant.load(FIXTURES / "pipeline")(spacy_chant.strip_marks(CHANT))
    assert to_marked(doc) == CHANT
    assert to_marked(doc, "reading") == "^^Lemons, melons, limes.\nSay them seven ^^times."


def test_saved_docs_open_whole(nlp):
    (doc,) = DocBin().from_disk(FIXTURES / "docs.spacy").get_docs(nlp.vocab)
    assert to_marked(doc) == doc._.chant_alternatives[0]["marked"] == CHANT
    assert to_marked(doc, "reading") == "^Lemons, / ^melons, / ^^limes.\nSay them seven ^^times."
    assert [span.label_ for span in doc.spans["chant_pins"]] == ["beat=1@0"]


def test_a_chant_file_opens_whole(marked):
    content = (FIXTURES / "chant.chant").read_text(encoding="utf-8")
    chant, reading = content.split("\n\n")
    doc = marked(content)
    assert to_marked(doc).startswith(chant)
    assert to_marked(doc, "reading").endswith(reading)


def test_saved_json_renders_and_a_newer_version_is_refused_by_name():
    (view,) = json.loads((FIXTURES / "view.json").read_text(encoding="utf-8"))
    assert "limes" in spacy_chant.render(view, manual=True)
    with pytest.raises(ChantError, match="format version 2"):
        spacy_chant.render({**view, "format_version": 2}, manual=True)


def test_a_newer_pipeline_is_refused_by_name(nlp):
    stress = nlp.get_pipe("chant_stress")
    with pytest.raises(ChantError, match="format version 3"):
        stress.from_bytes(stress.to_bytes().replace(b"chant_stress 2", b"chant_stress 3", 1))
