"""Write files whole or not at all."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from .errors import ChantError


def is_read_only(path: Path) -> bool:
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_whole(path: Path | str, data: bytes, make_folders: bool = False) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    path = Path(path)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if make_folders:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise ChantError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
