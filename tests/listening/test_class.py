import csv
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from spacy_chant import listen
from spacy_chant.render.view import view_of
from spacy_chant_cli import app

soundfile = pytest.importorskip("soundfile")
pytest.importorskip("pocketsphinx")

from spacy_chant.listening.picture import picture  # noqa: E402

ODD_NAME = "=1+1 & 春樹 #2"


@pytest.fixture
def run(tmp_path, monkeypatch, story, reading, paused):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "story.txt").write_text(story.text)
    (tmp_path / "3B").mkdir()
    (tmp_path / "3B/Aki.wav").write_bytes(reading.wav)
    (tmp_path / "3B/Ken.m4a").write_bytes(bytes(100))
    soundfile.write(tmp_path / f"3B/{ODD_NAME}.mp3", *paused(reading, story.text, "station"))
    return lambda *arguments: CliRunner().invoke(app, ["listen", "story.txt", *arguments])


def test_a_folder_gives_a_table_and_a_page_for_each_pupil(run, tmp_path):
    result = run("3B", "-o", "out")
    assert (result.exit_code, "Ken.m4a: This file is damaged" in result.stderr) == (1, True)
    odd, aki, ken = csv.DictReader((tmp_path / "out/class.csv").read_text("utf-8-sig").splitlines())
    assert (odd["Name"], odd["Extra pauses"], aki["Extra pauses"]) == (f"'{ODD_NAME}", "1", "0")
    assert (ken["Fluency (0-10)"], ken["Comments"][:20]) == ("", "This file is damaged")
    links = re.findall(r'<a href="(.*?)">(.*?)</a>', (tmp_path / "out/index.html").read_text("utf-8"))
    assert [name for _, name in links] == [ODD_NAME.replace("&", "&amp;"), "Aki", "Ken"]
    pages = [(tmp_path / "out" / unquote(link)).read_text("utf-8") for link, _ in links]
    assert [page.count("<svg") for page in pages] == [2, 2, 0]
    assert [page.count('<rect class="extra_pause"') for page in pages] == [1, 0, 0]


def test_one_recording_is_printed_or_saved(run, tmp_path):
    assert "直すところは見つかりませんでした" in run("3B/Aki.wav", "--language", "ja").stdout
    assert run("3B/Aki.wav", "-o", "aki.json").exit_code == 0
    assert json.loads((tmp_path / "aki.json").read_text())[0]["words"][1]["text"] == "grandmother"


def test_a_teachers_own_table_is_kept(run, tmp_path):
    (tmp_path / "marks.csv").write_text("mine")
    assert "may hold your own work" in str(run("3B/Aki.wav", "-o", "marks.csv").exception)
    assert (tmp_path / "marks.csv").read_text() == "mine"


def test_the_picture_keeps_text_as_text_and_says_where_each_phrase_is(nlp, story, reading):
    view = view_of(nlp(story.text.replace("to the", 'to <"the">')), "reading")
    view["text"] = view["text"].replace("grandmother", "<b>&mother'")
    report = listen(view, reading)
    figures = ElementTree.fromstring(picture(view, report)).findall("svg")
    assert "<b>&mother'" in [text.text for text in figures[0].iter("text")]
    assert [
        [float(figure.get(f"data-{name}")) for name in ("start", "end", "first-word", "last-word")]
        for figure in figures
    ] == [[each[name] for name in ("start", "end", "first_word", "last_word")] for each in report["phrases"]]
