import io
import sys
from typing import NamedTuple

import pytest

from spacy_chant_cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    error: str


@pytest.fixture
def command(capfdbinary, monkeypatch, tmp_path):
    """Runs `spacy-chant` in an empty folder. An exception that would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["spacy-chant", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, error = (stream.decode() for stream in capfdbinary.readouterr())
        code = stopped.value.code
        return Outcome(1, out, error + code) if isinstance(code, str) else Outcome(code, out, error)

    return run
