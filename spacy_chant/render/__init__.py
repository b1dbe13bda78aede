"""From a marked Doc to one plain view, and from the view to each output format."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from spacy import util

from ..errors import ChantError
from . import view
from .formats import FORMATS, Docs, Format, export, write_with
from .options import Options
from .timing import beat_time

__all__ = ["FORMATS", "Format", "Options", "beat_time", "export", "render", "serve"]


def render(
    docs: Docs,
    style: str = "chant",
    page: bool = False,
    minify: bool = False,
    jupyter: bool | None = None,
    options: Mapping[str, Any] | None = None,
    manual: bool = False,
) -> str | None:
    """Draw Docs or Spans as HTML, as `displacy.render` does. In a notebook, show them and return None.

    style: "chant" or "reading". A view has its own.
    page: a whole page, not a fragment.
    minify: leave out line breaks and the style sheet's comments.
    jupyter: override the detection of a notebook.
    options: see `Options`.
    manual: take views (plain dicts), not Docs.
    """
    from .formats import html

    in_notebook = util.is_in_jupyter() if jupyter is None else jupyter
    # A page's rules for body and print would restyle the notebook around it.
    write = html.write if page and not in_notebook else html.fragment
    markup = write_with(partial(write, minify=minify), docs, style, options, bool(manual))
    if not in_notebook:
        return markup
    from IPython.display import HTML, display

    display(HTML(markup))
    return None


def serve(
    docs: Docs,
    style: str = "chant",
    page: bool = True,
    minify: bool = False,
    options: Mapping[str, Any] | None = None,
    manual: bool = False,
    port: int = 5000,
    host: str = "127.0.0.1",
    auto_select_port: bool = False,
) -> None:
    """Serve what `render` draws until interrupted, as `displacy.serve` does, but to this machine only."""
    from .server import PageServer

    markup = str(render(docs, style, page, minify, False, options, manual))
    if not isinstance(port, int) or not 0 <= port <= 65535:
        raise ChantError(f"The port must be a whole number from 0 to 65535, not {port!r}.")
    with PageServer.open(markup, host, port, auto_select_port) as server:
        print(f"Serving on http://{host}:{server.server_port} (Ctrl+C to stop)", flush=True)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            print("Stopped.")


# `spacy_chant.render` is the function, so it carries the names that the manual shows under it.
vars(render).update(FORMATS=FORMATS, beat_time=beat_time, view=view)
