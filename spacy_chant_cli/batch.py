"""Mark many inputs, and write their outputs."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

from spacy_chant.errors import ChantError
from spacy_chant.marks.sign_text import strip_marks
from spacy_chant.marks.to_notation import joined, to_marked
from spacy_chant.render import FORMATS, Format, export
from spacy_chant.render.options import check_options
from spacy_chant.render.schema import View
from spacy_chant.render.view import view_of
from spacy_chant.sources import MAX_CHARACTERS

from .inputs import Input, Marker, gather
from .jobs import each_done, is_folder, write_each
from .outputs import Writer

_FORMATS = {"marked": Format(".chant", "text/plain"), **FORMATS}
_NAMED = ("text", "json", "csv")  # the other formats are for pupils, who need no file names
Marked = View | str  # the notation is a str


def run_batch(
    files: list[Path],
    text: str | None,
    marker: Marker,
    format: str | None,
    options: dict[str, Any],
    output: Path | None,
    force: bool,
    n_process: int,
) -> bool:
    """Whether every input was done."""
    inputs = gather(files, text)
    to_folder = output is not None and is_folder(output, files, inputs)
    format = format or _format_for(None if to_folder else output)
    check_options(options, marker.style)
    if format == "docx" and output is None and sys.stdout.isatty():
        raise ChantError("A Word file can't be shown here. Name it with -o, such as -o chant.docx.")
    marker.check_say(inputs)
    writer = Writer([source.path for source in inputs], force)
    # Only the result shows whether a file is identical to it, but a Word file, the slowest to make, never is.
    check = writer.check if format == "docx" else writer.refuse_input
    if output and to_folder:
        work = partial(_mark_for_file, marker, format, options)
        return write_each(work, inputs, output, _FORMATS[format].suffix, writer, check, n_process)

    if output:
        check(output)
    done = dict(each_done(partial(_mark, marker, format), inputs, n_process))
    if done:
        names = [inputs[index].name.as_posix() for index in done] if len(inputs) > 1 else None
        names = names and [name if format in _NAMED else "" for name in names]
        content = _encode(list(done.values()), names, marker.style, format, options)
        writer.write(output, content)
    return len(done) == len(inputs)


def _format_for(output: Path | None) -> str:
    by_suffix = {"": "text", ".htm": "html", **{format.suffix: name for name, format in _FORMATS.items()}}
    suffix = output.suffix.lower() if output else ""
    if suffix not in by_suffix:
        hint = "For a PDF, write .html and print it from a browser." if suffix == ".pdf" else "Give --format."
        raise ChantError(f"No format goes with {suffix}. {hint}")
    return by_suffix[suffix]


def _mark(marker: Marker, format: str, source: Input) -> Marked:
    doc = marker(source)
    return to_marked(doc, "all") if format == "marked" else view_of(doc, marker.style)  # type: ignore[arg-type]


def _mark_for_file(marker: Marker, format: str, options: dict[str, Any], source: Input) -> bytes:
    return _encode([_mark(marker, format, source)], None, marker.style, format, options)


def _encode(
    marked: list[Any], names: list[str] | None, style: str, format: str, options: dict[str, Any]
) -> bytes:
    content: str | bytes
    if format == "marked":
        content = _joined(marked)
    else:
        content = export(marked if names else marked[0], format, style, {**options, "name": names})
    return content.encode(_FORMATS[format].encoding or "", "replace") if isinstance(content, str) else content


def _joined(texts: list[str]) -> str:
    """One .chant file, which must not be too long to open."""
    whole = joined(texts)
    if len(whole) <= MAX_CHARACTERS or len(strip_marks(whole)) <= MAX_CHARACTERS:
        return whole
    if len(texts) == 1:  # only the added line ending is over
        return texts[0]
    raise ChantError(
        f"Together these texts are over the limit of {MAX_CHARACTERS:,} characters for one .chant file. "
        "Give -o a folder, with --format marked."
    )
