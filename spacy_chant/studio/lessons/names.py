"""A lesson's name is its file's, so it must suit every system that the folder may be copied to."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from ...errors import ChantError

LONGEST = 60  # characters: at four bytes each, they still fit a file's name
_BARRED = re.compile(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]')
_HIDDEN = re.compile(r"^(?:[.\s]|~\$)+|[.\s]+$")  # `train` skips such files, or Windows drops the ending
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def tidied(wish: str) -> str:
    """The nearest name that a file can have."""
    name = _HIDDEN.sub("", " ".join(_BARRED.sub(" ", wish).split())[:LONGEST])
    return _DEVICE.sub(r"\1_", name) or "Lesson"


def unique(wish: str, taken: Iterable[str]) -> str:
    name, used = tidied(wish), set(map(folded, taken))
    stem = re.sub(r" \(\d+\)$", "", name)
    numbered = (f"{stem} ({number})" for number in count(2))
    return name if folded(name) not in used else next(each for each in numbered if folded(each) not in used)


def checked(name: str, taken: Iterable[str]) -> str:
    """A name that the teacher typed is used as it is, or refused."""
    name = " ".join(name.split())
    if name != tidied(name):
        raise ChantError(f'A name has 1 to {LONGEST} characters, with none of \\ / : * ? " < > |.')
    if folded(name) in map(folded, taken):
        raise ChantError("Another lesson has this name.")
    return name
