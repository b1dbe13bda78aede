"""The output formats. Each is a module with `write(views, options)`, imported when it is first asked for."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Union, cast

from ...errors import ChantError
from ..options import Options, check_options, check_style
from ..schema import FORMAT_VERSION, Style, View

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

Document = Union["Doc", "Span", View]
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
    views = views_of(docs, style)
    with writing(views, style, options) as checked:
        return import_module(f".{format}", __name__).write(views, checked)


def views_of(docs: Docs, style: str, manual: bool | None = None) -> list[View]:
    """`manual` demands views if true and Docs if false. None takes either."""
    from spacy.tokens import Doc, Span

    check_style(style)
    is_many = isinstance(docs, Iterable) and not isinstance(docs, Doc | Span | dict | str)
    views = []
    for doc in cast(Iterable[Any], docs if is_many else [docs]):
        if isinstance(doc, Doc | Span) and not manual:
            from ..view import view_of

            views.append(view_of(doc, cast(Style, style)))
        elif isinstance(doc, dict) and manual is not False:
            if doc.get("format_version") != FORMAT_VERSION:
                raise ChantError(f"A view needs format_version {FORMAT_VERSION}. Export it again as JSON.")
            views.append(cast(View, doc))
        else:
            wanted = "a view (a dict), as manual=True" if manual else "a Doc or a Span, such as nlp(text)"
            hint = " For a view, pass manual=True." if isinstance(doc, dict) else ""
            raise ChantError(f"Expected {wanted}, but got {type(doc).__name__}.{hint}")
    return views


@contextmanager
def writing(views: list[View], style: str, options: Mapping[str, Any] | None) -> Iterator[Options]:
    """Give the checked options, and name the fault if a view proves to be malformed."""
    try:
        if any(view["style"] != views[0]["style"] for view in views):
            raise ChantError("These views are of different styles. Render each style on its own.")
        yield check_options(options, views[0]["style"] if views else style, len(views))
    except KeyError as error:
        raise ChantError(f"A view lacks the field {error}. See docs/formats.md for its fields.") from error
