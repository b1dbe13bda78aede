"""The page on which a teacher corrects the marks, and the JSON API behind it."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import ChantError

if TYPE_CHECKING:
    from fastapi import FastAPI
    from spacy.language import Language

__all__ = ["DEFAULT_PORT", "create_app", "serve"]

DEFAULT_PORT = 8150
_EXTRA = ("fastapi", "uvicorn")


def create_app(nlp: "Language", voices: str | Path | None = None) -> "FastAPI":
    """The page and its API as an ASGI app. `voices` is a folder to use in place of the download."""
    if not all(map(find_spec, _EXTRA)):
        raise ChantError('The page needs the studio extra: pip install "spacy-chant[studio]".')
    from .app import build_app

    return build_app(nlp, voices)


def serve(
    nlp: "Language", port: int = DEFAULT_PORT, voices: str | Path | None = None, open_browser: bool = False
) -> None:
    """Serve the page to this machine only, until interrupted. Port 0 takes any free port."""
    app = create_app(nlp, voices)
    from .server import run

    run(app, port, open_browser)
