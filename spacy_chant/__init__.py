"""Beats, rests, pauses and stress for English text, as spaCy components."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ChantError
from .pipeline import factories  # noqa: F401 (it registers the factories and extensions)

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
