"""The files of the lessons in one folder. A name finds a file only through the folder's own listing."""

import os
import tempfile
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import Any

from ... import sources
from ...errors import ChantError
from ...marks.sign_text import strip_marks
from .names import folded

PRIVATE = ".spacy-chant"  # hidden, so that `train` passes over it
OPENING = 80  # characters of a lesson's text to list


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder, self.private = folder, folder / PRIVATE

    def files(self) -> dict[str, Path]:
        """By name. A link is no lesson, as it may lead out of the folder."""
        entries = list(os.scandir(self.folder)) if self.folder.exists() else []
        paths = (Path(entry) for entry in entries if entry.is_file(follow_symlinks=False))
        return {path.stem: path for path in paths if path.suffix.lower() == ".chant" and path.name[0] != "."}

    def file(self, name: str) -> Path:
        if not (path := self.files().get(name)):
            raise ChantError("There is no lesson with this name. It may have been renamed or deleted.")
        return path

    def record_of(self, file: Path) -> Path:
        return self.private / f"{file.stem}.json"

    def read(self, file: Path) -> tuple[bytes, bytes]:
        """A lesson's file and its record, which is empty if it has none."""
        record = self.record_of(file)
        return file.read_bytes(), record.read_bytes() if record.exists() else b""

    def stray_records(self) -> list[Path]:
        """Those whose files were renamed or removed outside the page."""
        names = self.files()
        return [path for path in self.private.glob("*.json") if path.stem not in names]

    def write(self, contents: dict[Path, bytes]) -> None:
        """Files that only their owner can read. All are on the disk before any replaces an old one."""
        self.make()
        with ExitStack() as cleanup:
            staged = []
            for path, data in contents.items():
                handle, name = tempfile.mkstemp(".tmp", dir=self.private)
                cleanup.callback(Path(name).unlink, missing_ok=True)
                with os.fdopen(handle, "wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(handle)
                staged.append((Path(name), path))
            for new, path in staged:
                new.replace(path)

    def move(self, file: Path, to: "Shelf", name: str) -> None:
        to.make()
        moved = file.rename(to.folder / f"{name}.chant")
        if self.record_of(file).exists():
            self.record_of(file).replace(to.record_of(moved))

    def make(self) -> None:
        for folder in (self.folder, self.private):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def listing(self, search: str = "") -> list[dict[str, Any]]:
        """Those whose name or text holds every word of `search`, the latest first."""
        wanted, found = folded(search).split(), []
        for name, path in self.files().items():
            status = path.stat()
            text = _plain_text(path, status.st_mtime_ns, status.st_size, None if wanted else 4 * OPENING)
            if not wanted or all(map(folded(f"{name} {text}").__contains__, wanted)):
                found.append({"name": name, "opening": text[:OPENING], "changed": status.st_mtime})
        return sorted(found, key=lambda lesson: lesson["changed"], reverse=True)


@lru_cache(maxsize=4096)
def _plain_text(path: Path, changed: int, size: int, first: int | None) -> str:
    """first: how many characters to parse. A damaged file is still listed, and says what is wrong when opened."""
    try:
        try:  # guessing the encoding is most of the time that reading takes
            marked = path.read_bytes().decode("utf-8-sig")
        except UnicodeError:
            marked = sources.read(path).text
        return " ".join(strip_marks(marked[:first]).split())
    except (ChantError, OSError):
        return ""
