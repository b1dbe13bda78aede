"""The errors that a user can mend. The command line prints their message and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager


class ChantError(ValueError):
    """Something is wrong with the input or the setup. The message says what to do."""


class ModelError(ChantError):
    """A model file is missing, damaged or from a later release."""


class NotationError(ChantError):
    """Marked text is malformed."""


class PinError(ChantError):
    """The pins can't all hold."""


@contextmanager
def exiting_on_error() -> Iterator[None]:
    """For commands: a fault that the user can mend gives its message and a non-zero status."""
    try:
        yield
    except (ChantError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None


@contextmanager
def naming(label: str) -> Iterator[None]:
    """Say which input a fault is in."""
    try:
        yield
    except ModelError:
        raise
    except ChantError as error:
        raise ChantError(f"{label}: {error}") from error
    except UnicodeEncodeError as error:
        raise ChantError(f"{label}: it holds bytes that aren't text. Save it in a file instead.") from error
