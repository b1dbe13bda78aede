"""The steps of project.yml that deal with real text."""

from pathlib import Path

import typer

from ...errors import exiting_on_error
from .documents import Documents
from .label_store import add_labels, marked_lines, read_labels
from .unpacking import unpack

STORE, PUBLIC = Path("assets/real"), Path("assets/public")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def texts(store: Path = STORE, public: Path = PUBLIC) -> None:
    """Unpack the usable documents from the archives."""
    unpack(store, public)


@app.command()
def document(source: str, public: Path = PUBLIC) -> None:
    """Print a document, to choose passages from."""
    print(Documents(public).text(source))


@app.command()
def show(split: str, store: Path = STORE, public: Path = PUBLIC) -> None:
    """Print a split's labellings: source, kind and marked text, with tabs between."""
    for line in marked_lines(read_labels(store / f"{split}.tsv", Documents(public))):
        print(line)


@app.command()
def add(marked: typer.FileText, store: Path = STORE, public: Path = PUBLIC) -> None:
    """Store lines like those that `show` prints. They replace their passages' labellings."""
    add_labels(marked.read().splitlines(), store, Documents(public))


if __name__ == "__main__":
    with exiting_on_error():
        app()
