"""The command line. It imports spacy_chant, and so spaCy, only when a command runs, so that --help is quick."""

from collections.abc import Callable
from functools import wraps
from glob import glob
from pathlib import Path
from typing import Any

import typer

from .listen_command import listen
from .mark_command import mark
from .say_command import say
from .serve_command import serve
from .training_commands import evaluate, import_score, train

app = typer.Typer(
    help="Show how English text should be spoken: beats, rests, pauses and stress.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _expanded(value: Any) -> Any:
    """Windows shells leave ~ and * to the program. Typer would expand them in a text too, where they are marks."""
    if isinstance(value, list) and all(isinstance(path, Path) for path in value):
        return [match for path in value for match in _matches(_expanded(path))]
    return value.expanduser() if isinstance(value, Path) and value.parts[:1] == ("~",) else value


def _matches(path: Path) -> list[Path]:
    names = [] if path.exists() else sorted(glob(str(path), recursive=True))  # noqa: PTH207
    return [Path(name) for name in names] or [path]


def _add(command: Callable[..., None]) -> None:
    @app.command()
    @wraps(command)
    def run(**arguments: Any) -> None:
        from spacy_chant.errors import exiting_on_error

        with exiting_on_error():
            command(**{name: _expanded(value) for name, value in arguments.items()})


for command in (mark, say, listen, serve, train, evaluate, import_score):
    _add(command)


def main() -> None:
    app(prog_name="spacy-chant", windows_expand_args=False)
