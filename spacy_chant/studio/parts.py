"""A long text is played a part at a time, so that it starts at once and from any place."""

from collections.abc import Iterator
from typing import NamedTuple

from ..audio.script import spoken_lines, spoken_stanzas
from ..render.crop import crop
from ..render.schema import View, Word

WORDS = {"reading": 40, "chant": 150}  # a part ends with the sentence or the chant that reaches this


class Part(NamedTuple):
    view: View
    origin: int  # where its text starts in the whole
    following: int | None  # where the next part starts


def part_at(view: View, start: int) -> Part:
    """It opens with the sentence or the chant that holds `start`."""
    units = [words for words in _units(view) if words[-1]["end"] > start]
    if not units:
        return Part({**view, "stanzas": []}, 0, None)
    taken = n_words = 0
    while taken < len(units) and n_words < WORDS[view["style"]]:
        taken, n_words = taken + 1, n_words + len(units[taken])
    following = units[taken][0]["start"] if taken < len(units) else None
    origin, end = units[0][0]["start"], following or len(view["text"])
    if view["style"] == "chant":  # whole lines, for the claps that open them
        origin = max(each for stanza in view["stanzas"] if (each := stanza["lines"][0]["start"]) <= origin)
        end = max(
            stanza["lines"][-1]["end"] for stanza in view["stanzas"] if stanza["lines"][-1]["end"] <= end
        )
    part = crop(view, origin, end)
    part["speakers"] = list(dict.fromkeys(line["speaker"] for line in spoken_lines(view)))
    return Part(part, origin, following)


def _units(view: View) -> Iterator[list[Word]]:
    for stanza in spoken_stanzas(view):
        words: list[Word] = []
        for word in (word for line in stanza["lines"] for word in line["words"]):
            words.append(word)
            if word["sentence_end"] and view["style"] == "reading":
                yield words
                words = []
        if words:
            yield words
