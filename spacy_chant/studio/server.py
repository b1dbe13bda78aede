"""Run the app on the loopback address."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from fastapi import FastAPI

from ..errors import ChantError

LOOPBACK = "127.0.0.1"


def run(app: FastAPI, port: int, open_browser: bool) -> None:
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        address = app.state.key.address(_address(listener))
        print(f"Open {address} in your browser. Press Ctrl+C here to stop.", flush=True)
        if open_browser:  # in a thread, as some browsers don't return until they are closed
            target = app.state.key.doorway(_address(listener)) if sys.platform == "linux" else address
            threading.Thread(target=webbrowser.open, args=[target], daemon=True).start()
        _server(app).run([listener])


@contextmanager
def running(app: FastAPI, port: int = 0) -> Iterator[str]:
    """Serve from a thread, by default on a free port, and give the address."""
    with _listen(port) as listener:
        server = _server(app)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield _address(listener)
        finally:
            server.should_exit = True
            thread.join()


def _listen(port: int) -> socket.socket:
    if not isinstance(port, int) or not 0 <= port <= 65535:
        raise ChantError(f"The port must be a whole number from 0 to 65535, not {port!r}.")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        why = (
            "is in use" if error.errno == errno.EADDRINUSE else f"is barred ({os.strerror(error.errno or 0)})"
        )
        raise ChantError(
            f"Port {port} {why}. Choose another with --port, or any free one with --port 0."
        ) from error
    # Connections inherit this. Without it, each answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}"


def _server(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2))
