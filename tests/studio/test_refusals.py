import signal
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from spacy_chant import ChantError, studio


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "school.example"},
        {"Host": "localhost.school.example"},
        {"Origin": "https://school.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_hosts_and_sites_are_refused(api, headers):
    assert api.post("mark", headers, text="Hello.").status == 403


def test_a_link_opens_the_page_under_a_strict_policy(api):
    answer = api.request("GET", "/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    policy = answer.headers["Content-Security-Policy"]
    assert answer.status == 200 and "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/app.py", "/../app.py", "/..%2Fapp.py", "/static/main.js", "/docs"])
def test_only_the_pages_own_files_are_served(api, path):
    assert api.request("GET", path).status == 404


def test_a_files_name_is_never_a_path(api, tmp_path):
    (tmp_path / "own.txt").write_text("On disk.")
    assert api.open("Sent.", tmp_path / "own.txt").json == {"text": "Sent."}


def test_a_large_body_is_refused_before_it_is_sent(api):
    answer = api.request("POST", "/api/mark", headers={"Content-Length": "5000000"})
    assert answer.status == 413 and "4 MB" in answer.json["error"]
    assert api.request("POST", "/api/mark", headers={"Transfer-Encoding": "chunked"}).status == 411


def test_a_long_text_is_refused(api):
    text = "la " * 7000
    for answer in (api.post("mark", text=text), api.open(text), api.open(text, "a.txt")):
        assert answer.status == 413 and "limit is 20,000" in answer.json["error"]
    assert "no space" in api.post("mark", text="“" * 20_000).json["error"]


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_a_long_recording_is_refused(api, style):
    answer = api.post("audio", text="Row the boat across the lake.\n" * 400, style=style)
    assert answer.status == 422 and "limit is 300" in answer.json["error"]


@pytest.mark.parametrize(
    "route, fields, named",
    [
        ("mark", {"text": 3}, "text"),
        ("mark", {"text": "a\ud800"}, "text"),
        ("mark", {"style": "opera"}, "style"),
        ("mark", {"pinz": []}, "pinz"),
        ("mark", {"pins": [{"word": 0, "kind": "level", "value": 9}]}, "0 to 4"),
        ("mark", {"say": ["HEL-LO"]}, "capitals"),
        ("mark", {"comments": [{"at": 0, "text": "# one\n*two"}]}, "comments"),
        ("mark", {"options": {"color": "red;}"}}, "color"),
        ("audio", {"sound": {"bpm": 500}}, "140"),
        ("export", {"format": "ogg"}, "wav"),
    ],
)
def test_a_bad_request_is_told_its_fault(api, route, fields, named):
    answer = api.post(route, **{"text": "Hello.", **fields})
    assert answer.status == 422 and named in answer.json["error"]


def test_a_body_must_be_json(api):
    assert "JSON" in api.request("POST", "/api/mark", "{", {"Content-Type": "application/json"}).json["error"]


def test_the_api_describes_itself(api):
    paths = api.request("GET", "/api/openapi.json").json["paths"]
    assert set(paths) > {"/api/mark", "/api/audio", "/api/export", "/api/open", "/api/lessons"}


def test_a_port_in_use_is_named(api, nlp):
    port = int(api.address.rpartition(":")[2])
    with pytest.raises(ChantError, match=f"Port {port} is in use"):
        studio.serve(nlp, port)


def test_a_missing_extra_is_named(nlp, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(ChantError, match=r"spacy-chant\[studio\]"):
        studio.serve(nlp)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.usefixtures("api")
def test_serve_prints_a_loopback_address_and_stops_quietly(tmp_path):
    command = ["-m", "spacy_chant", "serve", "--port", "0", "--no-browser", "--lessons", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *command], **pipes) as server:
        try:
            address = server.stdout.readline().split()[1]
            assert address.startswith("http://127.0.0.1:")
            page, key = address.split("#key=")
            lessons = Request(f"{page}api/lessons", headers={"Authorization": f"Bearer {key}"})
            assert [build_opener(ProxyHandler({})).open(each).status for each in (page, lessons)] == [
                200,
                200,
            ]
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=20)[1] == "" and server.returncode == 0
        finally:
            server.kill()
