"""The two ways in which Nagata et al. write beats, turned into the notation line for line."""

import re

from ..lexicon import pronounce
from ..marks.sign_text import BEAT_SIGN, COMMENT, REST_SIGN, malformed

_LABELLED = re.compile(r"([^\s/]+?)([^\w\s/]*)/([SN])\b")
_NULL = re.compile(r"\s+\*?NULL\b\.?")
_STARS = re.compile(r"\s*[*＊][\s*＊]*")
_WORD = re.compile(r"\w+(?:['’-]\w+)*")


def to_notation(text: str) -> str:
    """Text in the notation is returned as it is, but for its line endings."""
    lines = [f"{line}\n" for line in text.splitlines()]
    is_labelled = len(_LABELLED.findall(text)) > max(1, text.count(BEAT_SIGN))
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""]), 1):
        if _STARS.fullmatch(line):
            lines[number - 1 : number + 1] = (
                COMMENT + "\n",
                _NULL.sub(REST_SIGN, _under_stars(line, below, number)),
            )
        elif is_labelled and not line.startswith(COMMENT):
            if odd := re.search(r"\S+/(?![SN]\b)[A-Za-z]\b", line):
                raise malformed(number, f"{odd[0]!r} has an unknown label. Write /S or /N.")
            lines[number - 1] = _NULL.sub(REST_SIGN, _LABELLED.sub(_from_label, line))
    return "".join(lines)


def _from_label(match: re.Match[str]) -> str:
    word, punctuation, label = match.groups()
    found = _WORD.search(word)
    if label == "S" and found:
        at = found.start() + _stress_offset(found[0])
        word = word[:at] + BEAT_SIGN + word[at:]
    return word + punctuation


def _stress_offset(word: str) -> int:
    """Where a beat that is given to a whole word falls."""
    (sound,) = pronounce([word])
    return sound.starts[sound.stress.index("1")] if sound else 0


def _under_stars(stars: str, line: str, number: int) -> str:
    """A line with the beats of the asterisks above it. Those well past its end are rests."""
    body, words = line.rstrip().expandtabs(), list(_WORD.finditer(line.expandtabs()))
    if not words or BEAT_SIGN in line:
        raise malformed(number, "a line of asterisks needs a line of unmarked words right under it.")
    over: dict[re.Match[str], list[int]] = {}
    rests = 0
    for column in (star.start() for star in re.finditer(r"\S", stars.expandtabs())):
        if column > len(body):
            rests += 1
        else:
            nearest = min(words, key=lambda word: max(word.start() - column, column - word.end() + 1))
            over.setdefault(nearest, []).append(column)
    positions = []
    for word, columns in over.items():
        (sound,) = pronounce([word[0]])
        if len(columns) == 1:
            positions.append(word.start() + (_stress_offset(word[0]) if word[0] != "NULL" else 0))
        elif sound and len(columns) <= len(sound.starts):
            starts = [word.start() + start for start in sound.starts]
            positions += [max([starts[0], *(at for at in starts if at <= column)]) for column in columns]
        else:
            raise malformed(
                number,
                f"{len(columns)} asterisks stand over {word[0]!r}. Line them up with spaces, in a plain font.",
            )
    for at in sorted(positions, reverse=True):
        if not body.startswith("(clap)", at - 1):
            body = body[:at] + BEAT_SIGN + body[at:]
    return body + REST_SIGN * rests + "\n"
