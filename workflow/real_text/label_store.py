"""Labels that point into the public texts: one row for each labelling, and none of the text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_chant.errors import ChantError, naming
from spacy_chant.files import write_whole

from .documents import Documents, checksum, read_manifest
from .labelling import Excerpt, Labelling, parse_marked, signs_of, write_marked
from .units import STRAIGHT_QUOTES

HEADER = "source\tkind\tstart\tend\tchecksum\tmarks"
ROW = re.compile(r"([^\t]+)\t([^\t]+)\t(\d+)\t(\d+)\t(\w+)\t((?:\d+(?:[/|]|\^\^?) ?)+)")


def _rows(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()[1:]


def _labelling(marks: str) -> Labelling:
    found = re.findall(r"(\d+)(\S+)", marks)
    kinds = (["/"], ["|"], ["^", "^^"], ["^^"])
    return Labelling(*(tuple(int(at) for at, sign in found if sign in signs) for signs in kinds))


def read_labels(path: Path, documents: Documents) -> list[Excerpt]:
    """The passages of one split. Raises MissingCorpusError, or ChantError if a text has changed."""
    if not path.is_file():
        raise ChantError(f"{path} is missing. The splits are train, dev and test.")
    grouped: dict[tuple[str, ...], list[Labelling]] = {}
    for number, line in enumerate(_rows(path), 2):
        if not (row := ROW.fullmatch(line)):
            raise ChantError(
                f"{path}, line {number}: expected {', '.join(HEADER.split())}, with tabs between."
            )
        grouped.setdefault(row.groups()[:5], []).append(_labelling(row[6]))
    return [
        Excerpt(
            source, kind, documents.excerpt(source, int(start), int(end), digest), tuple(marks), int(start)
        )
        for (source, kind, start, end, digest), marks in grouped.items()
    ]


def marked_lines(passages: Iterable[Excerpt]) -> Iterator[str]:
    """One line for each labelling, as `add_labels` takes them."""
    for passage in passages:
        for labelling in passage.labellings:
            yield f"{passage.source}\t{passage.kind}\t{write_marked(passage.text, labelling)}"


def _row(source: str, kind: str, marked: str, documents: Documents) -> str:
    typed, labelling = parse_marked(" ".join(marked.split()))
    document = documents.text(source)
    start = document.translate(STRAIGHT_QUOTES).find(typed.translate(STRAIGHT_QUOTES))
    if start < 0:
        raise ChantError(f"this text isn't in {source}. Add marks, and change nothing else.")
    if not labelling.stresses:
        raise ChantError("it has no sentence stress. Mark each with ^^.")
    end = start + len(typed)
    marks = " ".join(f"{at}{sign}" for at, sign in signs_of(labelling, "/", "|"))
    return f"{source}\t{kind}\t{start}\t{end}\t{checksum(document[start:end])}\t{marks}"


def _pointer(row: str) -> tuple[str, int, int]:
    source, _, start, end, *_ = row.split("\t")
    return source, int(start), int(end)


def add_labels(lines: Iterable[str], store: Path, documents: Documents) -> None:
    """Store marked passages in their documents' splits, in place of any labellings that they had."""
    manifest = read_manifest(store)
    added: dict[str, list[str]] = {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            with naming(f"Line {number}"):
                fields = line.split("\t")
                if len(fields) != 3 or not fields[1] or fields[0] not in manifest:
                    raise ChantError(
                        "expected a source from documents.tsv, a kind and marked text, with tabs."
                    )
                source, kind, marked = fields
                added.setdefault(manifest[source].split, []).append(_row(source, kind, marked, documents))
    for split, rows in added.items():
        path, replaced = store / f"{split}.tsv", set(map(_pointer, rows))
        kept = [row for row in _rows(path) if _pointer(row) not in replaced] if path.exists() else []
        write_whole(path, "\n".join([HEADER, *sorted(kept + rows, key=_pointer), ""]).encode())
