import json
from contextlib import ExitStack
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

import pytest

import spacy_chant
from spacy_chant.studio import create_app


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Server:
    """It can be stopped, and started again on the same port and folder."""

    def __init__(self, nlp, voices, folder):
        self.nlp, self.voices, self.folder, self.port, self.stack = nlp, voices, folder, 0, ExitStack()

    def start(self):
        app = create_app(self.nlp, self.voices, self.folder)
        from spacy_chant.studio.server import running

        self.address = self.stack.enter_context(running(app, self.port))
        self.port, self.key = int(self.address.rpartition(":")[2]), app.state.key.secret()
        self.printed = app.state.key.address(self.address)

    def stop(self):
        self.stack.close()

    def request(self, method, path, body=None, headers=()):
        connection = HTTPConnection(self.address.removeprefix("http://"), timeout=60)
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        answer = Answer(response.status, response.headers, response.read())
        connection.close()
        return answer

    def post(self, route, headers=(), **draft):
        headers = {"Content-Type": "application/json", **dict(headers)}
        return self.request("POST", f"/api/{route}", json.dumps(draft), headers)

    def mark(self, **draft):
        answer = self.post("mark", **draft)
        assert answer.status == 200, answer.body
        return answer.json

    def open(self, content, name="mine.chant"):
        data = content if isinstance(content, bytes) else content.encode()
        return self.request("POST", f"/api/open?name={name}", data)

    def lesson(self, action, **fields):
        return self.post(f"lessons/{action}", {"Authorization": f"Bearer {self.key}"}, **fields)

    def listing(self, search=""):
        path = f"/api/lessons?{urlencode({'search': search})}"
        return self.request("GET", path, headers={"Authorization": f"Bearer {self.key}"}).json

    def texts(self):
        """Of each lesson's file, by name."""
        files = self.folder.glob("*.chant")
        return {path.stem: spacy_chant.strip_marks(path.read_text(encoding="utf-8")) for path in files}


def serving(nlp, voices, folder, lacking):
    server = Server(nlp, voices, folder)
    try:
        server.start()
    except spacy_chant.ChantError as error:
        lacking(str(error))
    yield server
    server.stop()


@pytest.fixture(scope="session")
def api(nlp, tmp_path_factory, lacking):
    """A server that has no voice."""
    yield from serving(nlp, tmp_path_factory.mktemp("no-voices"), tmp_path_factory.mktemp("lessons"), lacking)


@pytest.fixture
def server(nlp, tmp_path, lacking):
    """One with no voice, and lessons of its own."""
    yield from serving(nlp, tmp_path / "no-voices", tmp_path / "lessons", lacking)


@pytest.fixture
def speaking_server(nlp, tmp_path, lacking, voices):
    yield from serving(nlp, None, tmp_path / "lessons", lacking)


class Teacher:
    """Uses the page. Each action waits for the marks that follow from it."""

    def __init__(self, page):
        self.page = page

    def wait(self):
        self.page.wait_for_function("() => document.querySelector('#sheet[aria-busy=false]')")

    def saved(self):
        self.page.wait_for_selector("#saved[data-state=saved]")

    def lessons(self):
        with self.page.expect_response("**/api/lessons?*"):
            self.page.click("#my-lessons")
        self.page.wait_for_selector("#kept li")
        return self.page.locator("#kept b").all_text_contents()

    @property
    def text(self):
        return self.page.input_value("#text")

    @property
    def rhythm(self):
        return self.shown(":is(.beat, .rest)")

    def write(self, text):
        self.page.fill("#text", text)
        self.wait()

    def type(self, at, text="", backspaces=0):
        """`at` counts UTF-16 units."""
        self.page.locator("#text").evaluate("(box, at) => (box.focus(), box.setSelectionRange(at, at))", at)
        self.press(*["Backspace"] * backspaces)
        self.page.keyboard.type(text)
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.wait()

    def choose(self, value):
        self.click(f"input[value={value}]")

    def select(self, control, value):
        self.page.select_option(control, value)
        self.wait()

    def syllable(self, text):
        return f"#sheet .syllable:text-is('{text}')"

    def classes(self, text):
        return self.page.locator(self.syllable(text)).first.get_attribute("class").split()

    def shown(self, selector):
        return self.page.locator(f"#sheet {selector}[data-word]").all_text_contents()

    def open(self, content, name="mine.chant"):
        with self.page.expect_response("**/api/mark"):
            file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
            self.page.set_input_files("#file", file)
        self.wait()

    def download(self, format):
        self.page.click("#download-menu summary")
        with self.page.expect_download() as download:
            self.page.locator(f"[data-format={format}]").first.click()
        return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.fixture
def visit(chromium):
    """Opens the page. A script error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    def visit(server, script="", address=None, **device):
        contexts.append(chromium.new_context(**device))
        contexts[-1].add_init_script(script)
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
        page.goto(address or server.printed)
        teacher = Teacher(page)
        teacher.wait()
        return teacher

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def teacher(server, visit):
    return visit(server)
