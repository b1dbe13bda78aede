"""Model files: plain values and arrays, with a format version and a checksum. Never a pickle."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import srsly

from ..errors import ModelError

FORMAT_VERSION = 2
HEADER = re.compile(rb"spacy-chant ([a-z_]{1,40}) (\d{1,9}) ([0-9a-f]{64})\n")
SHIPPED = Path(__file__).parent.parent / "models"

T = TypeVar("T")


def checksum(data: dict[str, Any]) -> str:
    return hashlib.sha256(srsly.msgpack_dumps(data)).hexdigest()


def dumps(kind: str, data: dict[str, Any]) -> bytes:
    """One header line, then msgpack. `kind` is a lower-case name for what the file holds."""
    payload = srsly.msgpack_dumps(data)
    return f"spacy-chant {kind} {FORMAT_VERSION} {hashlib.sha256(payload).hexdigest()}\n".encode() + payload


def loads(kind: str, content: bytes, build: Callable[[dict[str, Any]], T], source: str = "The model") -> T:
    """Check a file's content, and make a model from its data with `build`."""
    remedy = "Restore it from a copy, train it again, or reinstall spacy-chant."
    header = HEADER.match(content)
    if not header or header[1].decode() != kind:
        raise ModelError(f"{source} is damaged, or is not a spacy-chant {kind} model. {remedy}")
    if int(header[2]) > FORMAT_VERSION:
        raise ModelError(
            f"{source} has format version {int(header[2])}, and this release reads versions up to "
            f"{FORMAT_VERSION}. Upgrade spacy-chant."
        )
    payload = content[header.end() :]
    if hashlib.sha256(payload).hexdigest() != header[3].decode():
        raise ModelError(f"{source} is damaged: it is cut short or altered, and fails its checksum. {remedy}")
    try:
        return build(srsly.msgpack_loads(payload))
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, MemoryError) as error:
        raise ModelError(f"{source} is damaged: it doesn't hold a {kind} model. {remedy}") from error


@cache
def shipped(kind: str, model_class: Any) -> Any:
    return read(kind, SHIPPED / f"{kind}.bin", model_class.from_dict)


def read(kind: str, path: Path, build: Callable[[dict[str, Any]], T]) -> T:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ModelError(f"Can't read the model file {path}: {error.strerror}.") from error
    return loads(kind, content, build, f"The model file {path}")
