"""Write files whole or not at all."""

import os
import uuid
from pathlib import Path

from .errors import ChantError


def write_whole(path: Path | str, data: bytes, make_folders: bool = False) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    path = Path(path)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if make_folders:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(os.path.realpath(path))
    except OSError as error:
        raise ChantError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
