"""The teacher's log odds for each unit, stored like the other labels: with pointers, and no text."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_chant.errors import ChantError
from spacy_chant.files import write_whole

from .documents import Documents, checksum
from .labelling import Excerpt

STEP, LIMIT = 0.25, 8.0


class SoftExcerpt(NamedTuple):
    passage: Excerpt
    log_odds: np.ndarray
    """[units, 5]: for `unit_spans(passage.text)`, in the order of OUTPUTS."""


def write_soft(path: Path, labelled: Sequence[SoftExcerpt]) -> None:
    index = "\n".join(
        f"{one.source}\t{one.kind}\t{one.start}\t{one.start + len(one.text)}\t{checksum(one.text)}\t{len(values)}"
        for one, values in labelled
    )
    steps = (np.concatenate([values for _, values in labelled]).clip(-LIMIT, LIMIT) / STEP).round()
    packed = io.BytesIO()
    np.savez_compressed(packed, index=np.frombuffer(index.encode(), np.uint8), steps=steps.astype(np.int8))
    write_whole(path, packed.getvalue(), make_folders=True)


def _entries(path: Path) -> Iterator[tuple[list[str], np.ndarray]]:
    if not path.is_file():
        raise ChantError(f"{path} is missing. Make it with `spacy project run teacher`.")
    with np.load(path) as stored:
        rows = [line.split("\t") for line in stored["index"].tobytes().decode().split("\n")]
        log_odds = stored["steps"].astype(np.float32) * STEP
    return zip(rows, np.split(log_odds, np.cumsum([int(row[-1]) for row in rows])[:-1]))


def read_soft(path: Path, documents: Documents) -> list[SoftExcerpt]:
    """Passages of the public texts. Raises MissingCorpusError, or ChantError if a text has changed."""
    return [
        SoftExcerpt(
            Excerpt(source, kind, documents.excerpt(source, int(a), int(b), digest), (), int(a)), values
        )
        for (source, kind, a, b, digest, _), values in _entries(path)
    ]


def soft_by_checksum(path: Path) -> dict[str, np.ndarray]:
    """Log odds by `checksum(text)`, for passages whose text is at hand already."""
    return {row[4]: values for row, values in _entries(path)}
