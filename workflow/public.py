"""Which public corpora are at hand, and are the ones that the project pins."""

import hashlib
from pathlib import Path

import srsly

from spacy_chant.errors import ChantError

from .real_text.documents import has_texts

PREFIX = "assets/public/"


def available(folder: Path, project: Path = Path("project.yml")) -> dict[str, bool]:
    """Whether each corpus is in the folder. `spacy project assets` only warns of a bad checksum, so check here."""
    found: dict[str, list[bool]] = {}
    for asset in srsly.read_yaml(project)["assets"]:
        name = asset["dest"].removeprefix(PREFIX)
        if asset.get("extra"):  # no step of `all` reads these
            continue
        if name.startswith("text/"):  # archives, whose documents are checked as they are unpacked and read
            found["text"] = [has_texts(folder)]
            continue
        path = folder / name
        found.setdefault(name.split("/")[0], []).append(path.is_file())
        if (
            path.is_file()
            and hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != asset["checksum"]
        ):
            raise ChantError(
                f"{path} isn't the pinned file. Delete it, and run `spacy project assets` again."
            )
    return {corpus: all(files) for corpus, files in found.items()}
