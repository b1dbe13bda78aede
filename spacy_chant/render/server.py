"""Serve one page."""

import errno
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from typing import Any

from ..errors import ChantError


class PageServer(ThreadingHTTPServer):
    page: bytes
    names: set[str] | None  # the Host headers that are answered, or None for any

    @classmethod
    def open(cls, page: str, host: str, port: int, auto_select_port: bool = False) -> "PageServer":
        try:
            server = cls((host, port), _Handler)
        except OSError as error:
            if auto_select_port and error.errno == errno.EADDRINUSE:
                return cls.open(page, host, 0)
            raise ChantError(
                f"Can't serve on {host}:{port}: {error.strerror}. Pass another port or auto_select_port=True."
            ) from error
        address = server.socket.getsockname()[0]
        server.page = page.encode()
        # Otherwise a web site could point its own name at this machine, and read the page.
        server.names = {host.lower(), address, "localhost"} if ip_address(address).is_loopback else None
        return server


class _Handler(BaseHTTPRequestHandler):
    server: PageServer

    def do_GET(self) -> None:
        name = self.headers.get("Host", "").partition(":")[0].lower()
        if self.server.names and name not in self.server.names:
            self.send_error(HTTPStatus.FORBIDDEN, "Open this page at the address that was printed")
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.end_headers()
        self.wfile.write(self.server.page)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep requests out of the user's terminal."""
