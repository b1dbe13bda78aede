"""Do the same work on many inputs, in other processes if asked. One bad input doesn't stop the others."""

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

from .inputs import Input
from .outputs import Writer


def is_folder(output: Path, files: list[Path], inputs: list[Input]) -> bool:
    """Whether -o names a folder: one that exists, or a new name with no suffix for many inputs."""
    many = len(inputs) > 1 or any(map(Path.is_dir, files))
    return output.is_dir() or (many and not output.suffix and not output.exists())


def write_each(
    work: Callable[[Input], bytes],
    inputs: list[Input],
    folder: Path,
    suffix: str,
    writer: Writer,
    check: Callable[[Path], None],
    n_process: int = 1,
) -> bool:
    """A file in the folder for each input, and whether all were written. check: refuses a file before the work."""
    targets = output_paths(inputs, folder, suffix)
    free = [target for target in targets if _succeeded(_attempt(check, target))]
    written = [
        _succeeded(_attempt(writer.write, free[index], content, True))
        for index, content in each_done(work, [targets[target] for target in free], n_process)
    ]
    return sum(written) == len(inputs)


def output_paths(inputs: list[Input], folder: Path, suffix: str) -> dict[Path, Input]:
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


def each_done(work: Callable[[Input], Any], jobs: list[Input], n_process: int) -> Iterator[tuple[int, Any]]:
    """The index of each job that succeeds, with its result. The others are reported."""
    with ExitStack() as stack:
        results: Any = map(partial(_attempt, work), jobs)
        if min(n_process, len(jobs)) > 1:
            results = stack.enter_context(closing(_in_workers(work, jobs, min(n_process, len(jobs)))))
        if len(jobs) > 1 and sys.stderr.isatty():
            results = stack.enter_context(
                typer.progressbar(results, len(jobs), label="Working", file=sys.stderr)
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
