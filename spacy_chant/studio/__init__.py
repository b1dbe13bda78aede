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
_EXTRA = ("fastapi", "uvicorn", "platformdirs")


def create_app(
    nlp: "Language", voices: str | Path | None = None, lessons: str | Path | None = None
) -> "FastAPI":
    """The page and its API as an ASGI app.

    voices: a folder to use in place of the download.
    lessons: the folder of My lessons, by default in Documents. `app.state.key.secret()` gives its key.
    """
    if not all(map(find_spec, _EXTRA)):
        raise ChantError('The page needs the studio extra: pip install "spacy-chant[studio]".')
    from platformdirs import user_documents_path

    from .app import build_app

    folder = user_documents_path() / "spacy-chant lessons" if lessons is None else Path(lessons)
    return build_app(nlp, voices, folder.expanduser().resolve())


def serve(
    nlp: "Language",
    port: int = DEFAULT_PORT,
    voices: str | Path | None = None,
    open_browser: bool = False,
    lessons: str | Path | None = None,
) -> None:
    """Serve the page to this machine only, until interrupted. Port 0 takes any free port."""
    app = create_app(nlp, voices, lessons)
    from .server import run

    run(app, port, open_browser)
