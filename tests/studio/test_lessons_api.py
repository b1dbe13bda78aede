"""My lessons, as files and as routes."""

import errno
import os
import stat
import sys
from uuid import uuid4

import pytest

import spacy_chant
from spacy_chant import sources
from spacy_chant.studio import create_app

TEXT = "Wash the dishes, dry my cups,\nFeed a kitten and two pups."
PINNED = {"text": TEXT, "pins": [{"word": 5, "kind": "beat", "value": 1, "syllable": 0}], "beats": 4}
WORK = {"draft": PINNED, "past": [{"text": TEXT}], "future": [{"text": "Later"}], "settings": {"bpm": "80"}}


def save(server, work=WORK, **fields):
    answer = server.lesson("save", work=work, **{"writer": uuid4().hex, **fields})
    assert answer.status == 200, answer.body
    return answer.json


def over(receipt):
    return {"name": receipt["name"], "revision": receipt["revision"]}


def saying(text):
    return {"draft": {"text": text}}


def test_a_lesson_is_its_plain_chant_file_and_outlasts_a_restart(server):
    save(server, title="Jobs")
    key = server.key
    server.stop()
    server.start()
    assert server.key == key and server.lesson("open", name="Jobs").json["work"] == WORK
    ((file, _),) = sources.find_files([server.folder])
    assert file.read_bytes() == server.post("export", **PINNED, format="marked").body


def test_only_the_key_opens_lessons(server):
    save(server, title="Jobs")
    for headers in ({}, {"Authorization": "Bearer "}, {"Authorization": "Bearer é"}):
        assert server.request("GET", "/api/lessons", headers=headers).status == 401
        for action in ("open", "save", "rename", "copy", "delete", "restore"):
            assert server.post(f"lessons/{action}", headers, name="Jobs").status == 401
    assert server.key.encode() not in server.request("GET", "/").body


@pytest.mark.skipif(sys.platform == "win32", reason="a folder in Documents inherits its permissions")
def test_nobody_else_can_read_the_files(server):
    save(server, title="Jobs")
    server.lesson("delete", name=server.lesson("copy", name="Jobs").json["name"])
    modes = {stat.S_IMODE(path.stat().st_mode) for path in [server.folder, *server.folder.rglob("*")]}
    assert modes == {0o600, 0o700}


@pytest.mark.usefixtures("api")
def test_the_default_folder_is_in_documents_and_is_not_made_until_it_is_needed(nlp, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    app = create_app(nlp)
    assert not list(tmp_path.iterdir()) and not app.state.key.opens("")
    assert app.state.key.opens(app.state.key.secret())
    assert [path.name for path in tmp_path.iterdir()] == ["spacy-chant lessons"]


@pytest.mark.usefixtures("api")
def test_a_folder_that_cannot_be_made_is_named(nlp, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(spacy_chant.ChantError, match="Can't keep lessons in .*--lessons"):
        spacy_chant.studio.serve(nlp, 0, lessons=tmp_path / "file")


def test_a_name_is_never_a_path(server, tmp_path):
    (tmp_path / "outside.chant").write_text("*Not a lesson.")
    save(server, title="Jobs")
    for name in ("../outside", str(tmp_path / "outside"), ".spacy-chant/key", "a\\b", "CON", "", "end."):
        assert {server.lesson(action, name=name).status for action in ("open", "copy", "delete")} == {422}
        assert server.lesson("rename", name="Jobs", to=name).status == 422
        assert save(server, name=name)["name"] in server.texts()
    assert (tmp_path / "outside.chant").read_text() == "*Not a lesson."
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lessons", "outside.chant"]


def test_search_rename_copy_delete_and_bring_back(server):
    def names(search="", shelf="lessons"):
        return sorted(each["name"] for each in server.listing(search)[shelf])

    save(server, title="Jobs")
    save(server, saying("Bananas and pears"), title="果物")
    assert (names("KITTEN dishes"), names("果"), names("ｂａｎａｎａ")) == (["Jobs"], ["果物"], ["果物"])
    assert "Another lesson" in server.lesson("rename", name="果物", to="jobs").json["error"]
    server.lesson("rename", name="Jobs", to="Week 1")
    assert server.lesson("copy", name="Week 1").json == {"name": "Week 1 (2)"}
    server.lesson("delete", name="Week 1")
    assert (names(), names(shelf="deleted")) == (["Week 1 (2)", "果物"], ["Week 1"])
    save(server, saying("Another"), title="Week 1")
    assert server.lesson("restore", name="Week 1").json == {"name": "Week 1 (3)"}
    assert [server.lesson("open", name=f"Week 1 ({n})").json["work"] for n in (2, 3)] == [WORK, WORK]


def test_a_stale_writer_gets_a_copy(server):
    first = save(server, title="Jobs")
    assert not save(server, saying("One tab"), **over(first))["copied"]
    assert save(server, saying("The other tab"), **over(first))["copied"]
    assert server.texts() == {"Jobs": "One tab", "Jobs (2)": "The other tab"}


def test_a_save_that_is_sent_again_makes_no_copy_and_undoes_nothing(server):
    for serial, text in [(1, "One"), (3, "Three"), (2, "Two")]:
        save(server, saying(text), title="Count", writer="tab", serial=serial)
    server.stop()
    server.start()
    save(server, saying("Three"), title="Count", writer="tab", serial=3)
    assert server.texts() == {"Count": "Three"}


def test_a_file_edited_in_notepad_wins_and_can_be_undone(server):
    first = save(server, title="Jobs")
    (server.folder / "Jobs.chant").write_bytes("*Wash the *cups.\r\n".encode("utf-16"))
    opened = server.lesson("open", name="Jobs").json
    assert opened["edited"] and opened["work"]["draft"]["text"] == "Wash the cups.\n"
    assert opened["work"]["past"][-1] == PINNED and opened["work"]["settings"] == WORK["settings"]
    assert server.listing("cups")["lessons"][0]["opening"] == "Wash the cups."
    assert save(server, **over(first))["name"] == "Jobs (2)"


def test_a_file_renamed_outside_keeps_its_pins(server):
    save(server, title="Jobs")
    (server.folder / "Jobs.chant").rename(server.folder / "Chores.chant")
    assert server.lesson("open", name="Chores").json["work"] == WORK


def test_damaged_files_are_listed_and_left_alone(server):
    save(server, title="Jobs")
    (server.folder / ".spacy-chant" / "Jobs.json").write_text("{")
    (server.folder / "Bad.chant").write_text("Go * on")
    assert len(server.listing()["lessons"]) == 2
    assert server.lesson("open", name="Jobs").json["work"]["draft"]["text"] == TEXT
    assert "line 1" in server.lesson("open", name="Bad").json["error"]


def test_a_read_only_file_is_not_replaced(server):
    first = save(server, title="Jobs")
    (server.folder / "Jobs.chant").chmod(0o400)
    assert save(server, saying("Changed"), **over(first))["copied"] and server.texts()["Jobs"] == TEXT


@pytest.mark.parametrize("room", [0, 1])
def test_a_full_disk_changes_nothing_and_says_so(server, monkeypatch, room):
    first, files = save(server, title="Jobs"), iter(range(room))

    def fill(handle):
        if next(files, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill)
        answer = server.lesson("save", work=saying("Changed"), writer="tab", **over(first))
    assert answer.status == 507 and not list(server.folder.rglob("*.tmp"))
    assert server.lesson("open", name="Jobs").json["work"] == WORK
    assert not save(server, saying("Changed"), writer="tab", **over(first))["copied"]


@pytest.mark.parametrize("text", ["la * " * 7000, "こんにちは", "# *not* a comment"])
def test_a_text_that_cannot_be_marked_is_kept(server, text):
    save(server, saying(text), title="Odd")
    assert server.texts() == {"Odd": text}


def test_an_emptied_lesson_leaves_a_file_that_can_be_trained_on(server):
    save(server, saying(""), **over(save(server, title="Jobs")))
    assert server.texts() == {"Jobs": TEXT} and server.lesson("open", name="Jobs").json["work"] == saying("")
