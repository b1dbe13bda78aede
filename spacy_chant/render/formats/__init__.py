"""The output formats. Each is a module with `write(views, options)`, imported when it is first asked for."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any, NamedTuple, TypeVar, cast

from spacy.tokens import Doc, Span

from ...errors import ChantError
from ..options import Options, check_options
from ..schema import FORMAT_VERSION, Style, View

T = TypeVar("T")
Document = Doc | Span | View
Docs = Document | Iterable[Document]


class Format(NamedTuple):
    suffix: str
    media_type: str
    encoding: str | None = "utf-8"  # to save it in; None where it is bytes already


FORMATS = {
    "text": Format(".txt", "text/plain"),
    "json": Format(".json", "application/json"),
    "csv": Format(".csv", "text/csv", "utf-8-sig"),  # Excel needs the BOM to read UTF-8
    "html": Format(".html", "text/html"),
    "svg": Format(".svg", "image/svg+xml"),
    "ssml": Format(".ssml", "application/ssml+xml"),
    "docx": Format(".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", None),
}


def export(
    docs: Docs, format: str = "html", style: str = "chant", options: Mapping[str, Any] | None = None
) -> str | bytes:
    """Docs, Spans or views as the contents of one file: bytes for "docx", and otherwise a str."""
    if format not in tuple(FORMATS):
        raise ChantError(f"Unknown format {format!r}. Use one of {', '.join(FORMATS)}.")
    module = import_module(f".{format}", __name__)
    return write_with(module.write, docs, style, options)


def write_with(
    write: Callable[[list[View], Options], T],
    docs: Docs,
    style: str,
    options: Mapping[str, Any] | None,
    manual: bool | None = None,
) -> T:
    """Check the arguments, and write. `manual` demands views if true and Docs if false; None takes either."""
    sources = _sources(docs, manual)
    if sources and isinstance(sources[0], dict):
        return _write_views(write, sources, options)
    from ..building import views_of

    checked = check_options(options, style, len(sources))
    return write(views_of(sources, cast(Style, style)), checked)


def _sources(docs: Docs, manual: bool | None) -> list[Any]:
    is_many = isinstance(docs, Iterable) and not isinstance(docs, Doc | Span | dict | str)
    sources = list(cast(Iterable[Any], docs)) if is_many else [docs]
    if manual is None:
        manual = bool(sources) and isinstance(sources[0], dict)
    for source in sources:
        if not isinstance(source, dict if manual else Doc | Span):
            wanted = "a view (a dict)" if manual else "a Doc or a Span, such as nlp(text)"
            hint = " For views, pass manual=True and no Docs." if isinstance(source, dict) else ""
            raise ChantError(f"Expected {wanted}, but got {type(source).__name__}.{hint}")
    return sources


def _write_views(
    write: Callable[[list[View], Options], T], views: list[View], options: Mapping[str, Any] | None
) -> T:
    """These views come from the user, and may be malformed anywhere."""
    for version in (view.get("format_version") for view in views):
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise ChantError(
                f"A view has format version {version}, from a later release. Upgrade spacy-chant."
            )
    if any(view.get("format_version") != FORMAT_VERSION for view in views):
        raise ChantError(f"A view needs format_version {FORMAT_VERSION}. Export it again as JSON.")
    if any(view.get("style") != views[0].get("style") for view in views):
        raise ChantError("These views are of different styles. Render each style on its own.")
    checked = check_options(options, views[0].get("style", ""), len(views))
    try:
        return write(views, checked)
    except ChantError:
        raise
    except KeyError as error:
        raise ChantError(f"A view lacks the field {error}. See docs/formats.md for its fields.") from error
    except (TypeError, ValueError, IndexError) as error:
        raise ChantError(f"A view is malformed ({error}). See docs/formats.md for its fields.") from error
