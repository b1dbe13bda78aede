"""Beats, rests, pauses and stress for English text, as spaCy components."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import ChantError

if TYPE_CHECKING:
    from .audio import say
    from .pipeline.from_notation import from_marked
    from .pipeline.loading import load
    from .pipeline.to_notation import to_marked
    from .render import export, render, serve
    from .text.notation import strip_marks
    from .text.pins import pin

__all__ = [
    "ChantError",
    "export",
    "from_marked",
    "load",
    "pin",
    "render",
    "say",
    "serve",
    "strip_marks",
    "to_marked",
]

_MODULES = {
    "export": "render",
    "from_marked": "pipeline.from_notation",
    "load": "pipeline.loading",
    "pin": "text.pins",
    "render": "render",
    "say": "audio",
    "serve": "render",
    "strip_marks": "text.notation",
    "to_marked": "pipeline.to_notation",
}


def __getattr__(name: str) -> Any:
    """Import on first use: every `spacy.blank()` imports this package, whether or not it is used."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


# Importing registers the factories and extensions. The command puts that off, so that --help needn't load spaCy.
if not sys.argv or Path(sys.argv[0]).stem != "spacy-chant":
    from .pipeline import factories  # noqa: F401
