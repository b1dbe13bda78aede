"""Mark many inputs, and write their outputs. One bad input doesn't stop the others."""

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import typer

from spacy_chant.errors import ChantError, ModelError
from spacy_chant.marks.sign_text import strip_marks
from spacy_chant.marks.to_notation import joined, to_marked
from spacy_chant.render import FORMATS, Format, export
from spacy_chant.render.options import check_options
from spacy_chant.render.schema import View
from spacy_chant.render.view import view_of
from spacy_chant.sources import MAX_CHARACTERS

from .inputs import Input, Marker, gather
from .outputs import Writer

_FORMATS = {"marked": Format(".chant", "text/plain"), **FORMATS}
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
    many = len(inputs) > 1 or any(map(Path.is_dir, files))
    to_folder = output is not None and (
        output.is_dir() or (many and not output.suffix and not output.exists())
    )
    format = format or _format_for(None if to_folder else output)
    check_options(options, marker.style)
    if format == "docx" and output is None and sys.stdout.isatty():
        raise ChantError("A Word file can't be shown here. Name it with -o, such as -o chant.docx.")
    marker.check_say(inputs)
    writer = Writer([source.path for source in inputs], force)
    # Only the result shows whether a file is identical to it, but a Word file, the slowest to make, never is.
    check = writer.check if format == "docx" else writer.refuse_input
    if output and to_folder:
        targets = _targets(inputs, output, _FORMATS[format].suffix)
        free = [target for target in targets if _succeeded(_attempt(check, target))]
        work = partial(_mark_for_file, marker, format, options)
        written = [
            _succeeded(_attempt(writer.write, free[index], content, True))
            for index, content in _each(work, [targets[target] for target in free], n_process)
        ]
        return sum(written) == len(inputs)

    if output:
        check(output)
    done = dict(_each(partial(_mark, marker, format), inputs, n_process))
    if done:
        names = [inputs[index].name.as_posix() for index in done] if len(inputs) > 1 else None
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


def _targets(inputs: list[Input], folder: Path, suffix: str) -> dict[Path, Input]:
    """An output file for each input. Inputs that would share a name are numbered."""
    targets, taken = {}, Counter[str]()
    for source in inputs:
        target = folder / source.name.with_suffix(suffix)
        while taken[key := str(target).lower()]:
            taken[key] += 1
            target = target.with_stem(f"{target.stem}-{taken[key]}")
        taken[key] = 1
        targets[target] = source
    return targets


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


def _attempt(work: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return work(*arguments)
    except ModelError:
        raise
    except ChantError as error:
        return error


def _succeeded(result: Any) -> bool:
    if isinstance(result, ChantError):
        typer.echo(f"Error: {result}", err=True)
    return not isinstance(result, ChantError)


def _each(work: Callable[[Input], Any], jobs: list[Input], n_process: int) -> Iterator[tuple[int, Any]]:
    """The index of each job that succeeds, with its result. The others are reported."""
    with ExitStack() as stack:
        results: Any = map(partial(_attempt, work), jobs)
        if min(n_process, len(jobs)) > 1:
            results = stack.enter_context(closing(_in_workers(work, jobs, min(n_process, len(jobs)))))
        if len(jobs) > 1 and sys.stderr.isatty():
            results = stack.enter_context(
                typer.progressbar(results, len(jobs), label="Marking", file=sys.stderr)
            )
        yield from ((index, result) for index, result in enumerate(results) if _succeeded(result))


def _in_workers(
    work: Callable[[Input], Any], jobs: list[Input], n_process: int
) -> Generator[Any, None, None]:
    """After a worker is killed, go on with one job at a time. That needs less memory, and shows which is at fault."""
    done = 0
    while done < len(jobs):
        chunk = 1 + len(jobs) // (16 * n_process) if n_process > 1 else 1
        pool = ProcessPoolExecutor(n_process)
        try:
            for result in pool.map(partial(_attempt, work), jobs[done:], chunksize=chunk):
                done += 1
                yield result
        except BrokenProcessPool:
            if n_process == 1:
                yield ChantError(
                    f"{jobs[done].label}: its process was killed. If memory ran out, split the file."
                )
                done += 1
            n_process = 1
        finally:
            pool.shutdown(cancel_futures=True)
