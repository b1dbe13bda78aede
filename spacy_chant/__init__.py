"""Beats, rests, pauses and stress for English text, as spaCy components."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ChantError
from .pipeline import factories  # noqa: F401 (it registers the factories and extensions)
from .render import export, render, serve

if TYPE_CHECKING:
    from .audio import say
    from .listening import listen
    from .marks.pin_spans import pin
    from .marks.sign_text import strip_marks
    from .marks.to_notation import to_marked
    from .pipeline.filling import from_marked
    from .pipeline.loading import load

__all__ = [
    "ChantError",
    "export",
    "from_marked",
    "listen",
    "load",
    "pin",
    "render",
    "say",
    "serve",
    "strip_marks",
    "to_marked",
]

_MODULES = {
    "from_marked": "pipeline.filling",
    "listen": "listening",
    "load": "pipeline.loading",
    "pin": "marks.pin_spans",
    "say": "audio",
    "strip_marks": "marks.sign_text",
    "to_marked": "marks.to_notation",
}


def __getattr__(name: str) -> Any:
    """Import on first use: every `spacy.blank()` imports this package, whether or not it is used."""
    if name in ("features", "studio"):
        return import_module(f".{name}", __name__)
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
