"""One reader's marks on a passage, as character offsets, and their spelling in the text."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .units import flag_units, unit_at, unit_spans

MARK = re.compile(r" (?:/\?|[/|])(?=\s|$)|\^\^?[↘↗]*")
STOP = re.compile(r"[.?!…]\W*$")
TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|Prof|[A-Z])\.\W*$")


@dataclass(frozen=True)
class Labelling:
    """A slash's offset is that of the space after its word, and a nucleus's is that of its carets."""

    slashes: tuple[int, ...]
    """At a natural pace. None stands at the end of a sentence."""
    slow_slashes: tuple[int, ...]
    nuclei: tuple[int, ...]
    """At a slow pace, with the sentence stresses."""
    stresses: tuple[int, ...]


@dataclass(frozen=True)
class Excerpt:
    source: str
    kind: str
    text: str
    labellings: tuple[Labelling, ...] = ()
    start: int = 0
    """Where the text begins in its source."""


def parse_marked(marked: str) -> tuple[str, Labelling]:
    """The plain text and its marks. A slow slash is ` /?` or ` |`."""
    found: dict[str, list[int]] = {" /": [], " |": [], "^": [], "^^": []}
    removed = 0
    for mark in MARK.finditer(marked):
        found[mark[0].replace("/?", "|").rstrip("↘↗")].append(mark.start() - removed)
        removed += len(mark[0])
    nuclei = sorted(found["^"] + found["^^"])
    labelling = Labelling(tuple(found[" /"]), tuple(found[" |"]), tuple(nuclei), tuple(found["^^"]))
    return MARK.sub("", marked), labelling


def signs_of(labelling: Labelling, slash: str, slow: str) -> list[tuple[int, str]]:
    """Each mark's offset and sign, in order."""
    signs = [(at, slash) for at in labelling.slashes] + [(at, slow) for at in labelling.slow_slashes]
    return sorted(signs + [(at, "^^" if at in labelling.stresses else "^") for at in labelling.nuclei])


def write_marked(text: str, labelling: Labelling) -> str:
    for at, sign in reversed(signs_of(labelling, " /", " /?")):
        text = text[:at] + sign + text[at:]
    return text


def sentence_lasts(text: str, labelling: Labelling) -> np.ndarray:
    """[units]: which end a sentence. One does wherever two nuclei have no slash between them."""
    spans = unit_spans(text)
    follows = [*spans[1:, 0], len(text)]
    slashed = flag_units(spans, labelling.slashes + labelling.slow_slashes, slashes=True)

    def likelihood(unit: int) -> tuple[bool, ...]:
        written, rest = text[spans[unit, 0] : follows[unit]], text[follows[unit] :]
        stop, capital = bool(STOP.search(written)), not re.match(r"\W*[a-z]", rest)
        return "\n" in written, stop and not TITLE.search(written), stop, capital, not written[-2].isalnum()

    lasts = np.arange(len(spans)) == len(spans) - 1
    for first, second in pairwise(unit_at(spans, labelling.nuclei)):
        if first < second and not slashed[first:second].any():
            # Of equals the last, since a reporting clause follows its quotation's stop.
            lasts[max(reversed(range(first, second)), key=likelihood)] = True
    return lasts
