"""The steps of project.yml that deal with real text."""

from importlib.util import find_spec
from pathlib import Path

import typer

from spacy_chant.errors import ChantError, exiting_on_error

from .curriculum import original_passages, training_gold
from .documents import Documents
from .label_store import add_labels, marked_lines, read_labels
from .pool import pool_passages
from .soft_labels import read_soft, write_soft
from .unpacking import unpack
from .word_classes import write_classes

CORPORA, STORE, PUBLIC = Path("assets"), Path("assets/real"), Path("assets/public")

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
def show(split: str, marked: Path, store: Path = STORE, public: Path = PUBLIC) -> None:
    """Write a split's labellings to a file: source, kind and marked text, with tabs between."""
    lines = marked_lines(read_labels(store / f"{split}.tsv", Documents(public)))
    marked.write_text("".join(f"{line}\n" for line in lines), "utf-8")


@app.command()
def add(marked: Path, store: Path = STORE, public: Path = PUBLIC) -> None:
    """Store lines like those that `show` writes. They replace their passages' labellings."""
    add_labels(marked.read_text("utf-8-sig").splitlines(), store, Documents(public))


def _require_torch() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ChantError("This needs torch and transformers. Run `pip install 'spacy-chant[teacher]'`.")


@app.command()
def tune(weights: Path, corpora: Path = CORPORA, public: Path = PUBLIC) -> None:
    """Fine-tune the teacher."""
    _require_torch()
    from .teacher import train_teacher

    train_teacher(training_gold(corpora, Documents(public)), weights)


@app.command()
def label(weights: Path, corpora: Path = CORPORA, public: Path = PUBLIC) -> None:
    """Store the teacher's soft labels."""
    _require_torch()
    from .teacher import Teacher

    store, documents, teacher = corpora / "real", Documents(public), Teacher(weights)
    parts = {split: read_labels(store / f"{split}.tsv", documents) for split in ("dev", "test")}
    parts["reading-train"] = original_passages(corpora, "train")
    for name, passages in (parts | {"pool": pool_passages(store, documents)}).items():
        print(f"Labelling {name}: {len(passages):,} passages", flush=True)
        write_soft(store / "teacher" / f"{name}.npz", teacher.label(passages))


@app.command()
def distil(weights: Path, output: Path, corpora: Path = CORPORA, public: Path = PUBLIC) -> None:
    """Train the student, and export it."""
    _require_torch()
    from .exporting import export
    from .student import student_groups, train_student, vocabulary
    from .teacher import Teacher

    documents = Documents(public)
    pool = read_soft(corpora / "real" / "teacher" / "pool.npz", documents)
    groups = student_groups(pool, training_gold(corpora, documents), Teacher(weights))
    export(train_student(groups), vocabulary(), output)


@app.command()
def classes(output: Path) -> None:
    """Cluster word embeddings, for the CRF's features."""
    _require_torch()
    write_classes(output / "classes.bin")


if __name__ == "__main__":
    with exiting_on_error():
        app()
