"""The secret that keeps a machine's other users out of the lessons. It lies among them, so it outlasts a restart."""

import secrets
from contextlib import suppress
from html import escape
from pathlib import Path

from ...errors import ChantError
from .shelf import Shelf


class Key:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._file = shelf, shelf.private / "key"
        self._secret = b""  # held, in case the folder is moved away while the server runs

    def secret(self) -> str:
        """It is made, with the folder, when it is first asked for."""
        if not self._known():
            self._write(self._file, secrets.token_hex(16))
        return self._known().decode()

    def opens(self, offered: str) -> bool:
        return bool(self._known()) and secrets.compare_digest(offered.encode(), self._known())

    def address(self, server: str) -> str:
        return f"{server}/#key={self.secret()}"

    def doorway(self, server: str) -> str:
        """A private file that leads to the address, which a browser's command line would show to everyone."""
        page = self._shelf.private / "open.html"
        self._write(page, f'<meta http-equiv="refresh" content="0; url={escape(self.address(server))}">')
        return page.as_uri()

    def _known(self) -> bytes:
        with suppress(OSError):
            self._secret = self._secret or self._file.read_bytes().strip()
        return self._secret

    def _write(self, path: Path, text: str) -> None:
        try:
            self._shelf.write({path: text.encode()})
        except OSError as error:
            raise ChantError(
                f"Can't keep lessons in {self._shelf.folder}: {error.strerror}. Choose a folder with --lessons."
            ) from error
