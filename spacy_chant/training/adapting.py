"""Adapt a pipeline to a user's marks, and save it safely."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from ..errors import ChantError
from ..pipeline.component import Component
from .corpus import Passage


def adapt_pipeline(nlp: Language, passages: list[Passage]) -> Iterator[tuple[str, int]]:
    """Adapt each component that the passages have gold for. Yields its name and the number of passages."""
    for name, component in nlp.pipeline:
        if isinstance(component, Component) and (docs := component.gold_docs(doc for doc, _, _ in passages)):
            component.model = component.adapt(docs)
            yield name, len(docs)


def check_destination(folder: Path, inputs: list[Path]) -> None:
    """Saving replaces the folder, so it must hold nothing but an earlier model."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ChantError(f"{folder} is a file. Give -o a folder for the model.")
    own = {"config.cfg", "meta.json", "tokenizer", "vocab", ".DS_Store", "Thumbs.db"}
    strangers = [
        path.name for path in folder.iterdir() if path.name not in own and not (path / "model.bin").exists()
    ]
    if strangers or any(path.resolve().is_relative_to(folder.resolve()) for path in inputs):
        raise ChantError(f"{folder} holds files that aren't part of a model. Give -o a new or empty folder.")


def save_whole(nlp: Language, folder: Path) -> None:
    """Write the pipeline beside the folder, then swap the two, so that a failure leaves the old model whole."""
    folder = folder.resolve()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        work = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
        try:
            nlp.to_disk(work / "new")
            if folder.exists():
                folder.rename(work / "old")
            (work / "new").rename(folder)
        finally:
            if (work / "old").exists() and not folder.exists():
                (work / "old").rename(folder)
            shutil.rmtree(work)
    except OSError as error:
        raise ChantError(f"Can't save the model in {folder}: {error.strerror}.") from error
