"""Each page's `python` and `sh tested` blocks run in order, and print what the text block after them shows.

A text block with a name is a file that they read.
"""

import os
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```(python|sh tested)\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.DOTALL)
FILE = re.compile(r"```text (\S+)\n(.*?)```", re.DOTALL)
COMMANDS = re.compile(r"```(?:sh|bash)\b.*?\n(.*?)```", re.DOTALL)
# PowerShell 5.1 lacks these, or writes UTF-16 with them. On a Mac, zsh takes a pasted comment for arguments.
NOT_IN_EVERY_SHELL = re.compile(
    r"&&|\|\||[<>$`#]|\\$|^\w+=|^(?:printf|export|source|sudo|cat|\.) ", re.MULTILINE
)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capfd):
    if page.name == "speech.md" and not os.environ.get("CI"):
        pytest.skip("It downloads a voice.")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name, text in FILE.findall(page.read_text("utf-8")):
        Path(name).write_text(text, "utf-8")
    namespace = {"__name__": "__main__"}
    for language, code, shown in EXAMPLE.findall(page.read_text("utf-8")):
        if language == "python":
            exec(code, namespace)
        else:
            assert os.system(f"set -e\n{code}") == 0
        printed = capfd.readouterr().out
        assert not shown or printed.split() == shown.split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_can_be_pasted_into_any_shell(page):
    commands = "".join(COMMANDS.findall(page.read_text("utf-8")))
    assert [line for line in commands.splitlines() if NOT_IN_EVERY_SHELL.search(line)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_to_files(page):
    targets = re.findall(
        r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    )
    assert [target for target in targets if not (page.parent / target).exists()] == []
