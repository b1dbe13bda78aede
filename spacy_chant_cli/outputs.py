"""Write a command's results, and lose nothing that a person may have written."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import typer

from spacy_chant.errors import ChantError
from spacy_chant.files import is_read_only, write_whole


class Writer:
    """It replaces only our own unedited output, unless forced, and never an input."""

    def __init__(self, inputs: Iterable[Path], force: bool) -> None:
        self._inputs, self._force = {_identity(path) for path in inputs}, force

    def refuse_input(self, path: Path) -> None:
        if os.path.isfile(path) and _identity(path) in self._inputs:  # noqa: PTH113
            raise ChantError(f"{path} is an input, and writing there would replace it. Choose another -o.")

    def check(self, path: Path) -> None:
        self.refuse_input(path)
        if self._force or not os.path.isfile(path):  # noqa: PTH113
            return
        if is_read_only(path) or _checksum(path) not in (sha256().digest(), _recorded(path)):
            problem = "is read-only" if is_read_only(path) else "may hold your own work"
            raise ChantError(f"{path} {problem}, so it was kept. Choose another -o, or add --force.")

    def write(self, path: Path | None, content: bytes, make_folders: bool = False) -> None:
        if path is None:
            show(content)
            return
        self.refuse_input(path)
        if _checksum(path) != sha256(content).digest():  # an identical file stays its owner's
            self.check(path)
            write_whole(path, content, make_folders)
            _record(path)


def show(content: bytes) -> None:
    try:
        rest = memoryview(content)
        while rest:  # unbuffered, a write may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
            raise typer.Exit(1) from None
        raise ChantError(f"Can't write to standard output: {error.strerror}.") from error


def _record(path: Path) -> None:
    """Remember a file as we left it. With no record, the worst that happens is a request for --force."""
    with suppress(ChantError):
        if checksum := _checksum(path):
            write_whole(_record_of(path), checksum, make_folders=True)


def _record_of(path: Path) -> Path:
    """One for each path: a corrected file doesn't become ours when we write a copy of it elsewhere."""
    name = sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    return Path(typer.get_app_dir("spacy-chant", roaming=False), "written", name)


def _recorded(path: Path) -> bytes:
    with suppress(OSError):
        return _record_of(path).read_bytes()
    return b""


def _checksum(path: Path) -> bytes | None:
    with suppress(OSError):
        return sha256(path.read_bytes()).digest() if path.is_file() else None
    return None


def _identity(path: Path) -> tuple[int, int] | None:
    """A file as the system knows it, so that links and other spellings are caught too."""
    with suppress(OSError):
        status = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
        return status.st_dev, status.st_ino
    return None
