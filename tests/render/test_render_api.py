import json
import subprocess
import sys
import threading
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import spacy

import spacy_chant
from spacy_chant.errors import ChantError
from spacy_chant.render import FORMATS, export, render, serve
from spacy_chant.render.server import PageServer


def test_importing_the_package_leaves_the_function_in_its_place(chant):
    import spacy_chant.render.schema

    assert spacy_chant.render(chant, page=True) == render(chant, page=True) == export(chant, "html")


def test_a_format_loads_no_other_format():
    code = (
        "import sys, spacy_chant; spacy_chant.export([], 'text'); "
        "print([name for name in sys.modules if name == 'docx' or 'render.formats.' in name])"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded.strip() == "['spacy_chant.render.formats.text']"


def test_a_notebook_is_shown_the_marks_unless_told_otherwise(chant, monkeypatch):
    shown = []
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(HTML=str, display=shown.append))
    monkeypatch.setattr(spacy.util, "is_in_jupyter", lambda: True)
    assert render(chant) is None
    assert shown == [render(chant, jupyter=False)]


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_exported_json_renders_as_the_doc_did(chant, reading, style):
    doc = chant if style == "chant" else reading
    views = json.loads(export(doc, "json", style, {"tempo": 80}))
    assert render(views, manual=True) == render(doc, style)


def test_minifying_leaves_one_line(chant):
    assert "\n" not in render(chant, page=True, minify=True)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("style", ["chant", "reading"])
@pytest.mark.parametrize("text", ["", " \n", "?!", "🎵🎵", "今日は晴れです。", "(clap)", "A:", "____"])
def test_text_with_nothing_to_mark_is_written(marked, name, style, text):
    written = export(marked(text), name, style, {"layout": "worksheet"})
    assert isinstance(written, str if FORMATS[name].encoding else bytes) and written


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"style": "dep"}, "Use chant or reading"),
        ({"manual": True}, "Expected a view"),
        ({"options": ["size"]}, "must be a dict"),
        ({"options": {"colour": "#000"}}, "Did you mean 'color'"),
        ({"options": {"marks": "grid"}}, "dots, asterisks, bold or capitals in the chant style"),
        ({"options": {"size": float("nan")}}, "from 6 to 96"),
        ({"options": {"tempo": 0}}, "from 20 to 300"),
        ({"options": {"width": 40.5}}, "whole number"),
        ({"options": {"counts": "no"}}, "True or False"),
        ({"options": {"paper": "B5"}}, "A4 or Letter"),
        ({"options": {"bg": "#fff}</style>"}}, "hex colour"),
        ({"options": {"font": "a';color:red"}}, "name of one font"),
        ({"options": {"name": ["a", "b"]}}, "Give one each"),
    ],
)
def test_a_bad_argument_says_what_is_wanted(chant, arguments, message):
    with pytest.raises(ChantError, match=message):
        render(chant, **arguments)


def test_what_is_not_a_doc_or_a_view_is_refused():
    with pytest.raises(ChantError, match="such as nlp"):
        render("Clap your hands")
    with pytest.raises(ChantError, match="format_version"):
        render({"text": "Hello"}, manual=True)
    with pytest.raises(ChantError, match="lacks the field 'stanzas'"):
        render({"format_version": 1, "style": "chant", "text": "Hello"}, manual=True)
    with pytest.raises(ChantError, match="Unknown format 'pdf'"):
        export([], "pdf")


@pytest.fixture
def server():
    with PageServer.open("<p>Café</p>", "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def get(server, **headers):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", "/", headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_the_page_is_served_only_under_its_own_address(server):
    assert get(server) == (200, "<p>Café</p>")
    assert get(server, Host="school.example")[0] == 403


def test_serve_binds_loopback_and_minds_a_port_in_use(chant, server, monkeypatch, capsys):
    with pytest.raises(ChantError, match="Pass another port"):
        spacy_chant.serve(chant, port=server.server_port)
    served = []
    monkeypatch.setattr(PageServer, "serve_forever", lambda self: served.append(self))
    serve(chant, port=server.server_port, auto_select_port=True)
    host, port = served[0].server_address
    assert host == "127.0.0.1" and port != server.server_port and f":{port}" in capsys.readouterr().out
    assert served[0].page.decode() == render(chant, page=True)


def test_the_documented_names_are_there_straight_after_import():
    code = "from spacy_chant import render as r; r.FORMATS['csv'], r.beat_time(1, 60), r.view.view_of"
    subprocess.run([sys.executable, "-c", code], check=True)
