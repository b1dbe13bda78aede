"""The command line. Commands import spaCy only when they run, so that --help is quick."""

import typer

from ..errors import exiting_on_error
from .listen import say, serve
from .mark import mark
from .teach import evaluate, import_score, train

app = typer.Typer(
    help="Show how English text should be spoken: beats, rests, pauses and stress.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (mark, say, serve, train, evaluate, import_score):
    app.command()(command)


def main() -> None:
    with exiting_on_error():
        app(prog_name="spacy-chant")
