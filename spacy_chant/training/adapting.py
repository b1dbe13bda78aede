"""Adapt a pipeline to a user's marks, and save it safely."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from ..errors import ChantError
from ..files import is_read_only
from ..pipeline.component import trainable
from .corpus import Passage
from .held_out import adapt_to_chants


def adapt_pipeline(nlp: Language, passages: list[Passage]) -> Iterator[str]:
    """Adapt each component that the passages have gold for. Yields the lines of a report."""
    docs, components = [passage.doc for passage in passages], trainable(nlp).values()
    for_chants = [component for component in components if component.style == "chant"]
    if for_chants and (chants := for_chants[0].gold_docs(docs)):
        yield from adapt_to_chants(nlp, for_chants, chants)
    for component in components:
        if component not in for_chants and (count := component.learn_from(docs, nlp)):
            yield f"{component.name}: learned from {count} marked texts"


def check_destination(nlp: Language, folder: Path, inputs: list[Path], force: bool) -> None:
    """Unless forced, the folder must hold nothing, or nothing but an earlier model."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ChantError(f"{folder} is a file. Give -o a folder for the model.")
    with tempfile.TemporaryDirectory() as trial:
        nlp.to_disk(model := Path(trial, "model"))
        own = {folder / path.relative_to(model): path.is_dir() for path in model.rglob("*")}
    read = {path.resolve() for path in inputs}
    for path, is_dir in own.items():
        if path.resolve() in read or (path.exists() and path.is_dir() != is_dir):
            raise ChantError(f"The model would replace {path}. Give -o a new or empty folder.")
    if force:
        return
    # Other programs write a config.cfg or a meta.json too. Only our components' weights show whose they are.
    is_model = any((folder / name).is_dir() for name in trainable(nlp))
    for path in folder.rglob("*"):
        if path.name in (".DS_Store", "Thumbs.db") or (path.is_dir() and not path.is_symlink()):
            continue
        if not is_model or path not in own or path.is_symlink() or is_read_only(path):
            raise ChantError(
                f"{folder} holds files that aren't part of a model, or are read-only, such as {path}. "
                "Give -o a new or empty folder, or add --force to save the model among them."
            )


def save_whole(nlp: Language, folder: Path) -> None:
    """Write the whole pipeline beside the folder before moving any file in. Other files there stay."""
    folder = folder.resolve()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as work:
            nlp.to_disk(draft := Path(work, "model"))
            for path in filter(Path.is_file, list(draft.rglob("*"))):
                target = folder / path.relative_to(draft)
                target.parent.mkdir(parents=True, exist_ok=True)
                path.replace(target)
    except OSError as error:
        raise ChantError(f"Can't save the model in {folder}: {error.strerror}.") from error
