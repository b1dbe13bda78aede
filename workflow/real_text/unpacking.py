"""From GitHub's archives to the documents that the manifest lists."""

import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

from spacy_chant.errors import ChantError
from spacy_chant.files import write_whole

from .documents import AUDIOBOOKS, FOLDERS, Documents, MissingCorpusError, chapter_of, checksum, read_manifest

INNER_FOLDER = {"news": "Texts-SeparatedByReadingLevel/", "audiobooks": "data/train/"}


def _files(public: Path, corpus: str) -> Iterator[tuple[str, bytes]]:
    """Each file's name below the corpus's folder, and its content."""
    path, inner = public / "text" / "archives" / f"{corpus}.tar.gz", INNER_FOLDER.get(corpus, "")
    if not path.is_file():
        raise MissingCorpusError(f"{path} is missing. Run `spacy project assets`.")
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                name = member.name.partition("/")[2]  # GitHub adds a folder that is named after the commit
                if member.isfile() and name.startswith(inner) and (file := archive.extractfile(member)):
                    yield name.removeprefix(inner), file.read()
    except (tarfile.TarError, EOFError) as error:
        raise ChantError(f"{path} is damaged. Delete it, and run `spacy project assets` again.") from error


def unpack(store: Path, public: Path) -> None:
    """Write the listed documents and no others, then check each against its checksum."""
    manifest = read_manifest(store)
    for corpus in FOLDERS:
        for name, content in _files(public, corpus):
            if f"{corpus}/{name}" in manifest:
                write_whole(public / "text" / corpus / name, content, make_folders=True)

    packed = io.BytesIO()  # tens of thousands of tiny files are better left in one
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in _files(public, "audiobooks"):
            if name.endswith(".txt") and f"audiobooks/{chapter_of(name)}" in manifest:
                member = tarfile.TarInfo(INNER_FOLDER["audiobooks"] + name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    write_whole(public / "text" / AUDIOBOOKS, packed.getvalue())

    documents = Documents(public)
    for source, listing in manifest.items():
        if checksum(documents.text(source)) != listing.checksum:
            raise ChantError(
                f"{source} isn't the pinned text. Delete its archive, and run `spacy project assets`."
            )
