"""The view of a Span, cut from that of its Doc."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

from ..marks.bars import EVEN
from .schema import Line, Stanza, View

T = TypeVar("T")


def crop(view: View, start: int, end: int) -> View:
    """A word or a label that is partly inside is kept whole. Offsets and beats count from 0 again."""
    stanzas = _overlapping(view["stanzas"], start, end, _stanza_start, _stanza_end)
    cropped = [
        [_cut(line, start, end) for line in _overlapping(each["lines"], start, end)] for each in stanzas
    ]
    lines = [line for each in cropped for line in each]
    if lines:
        start, end = min(start, lines[0]["start"]), max(end, lines[-1]["end"])
    kept = [_restarted(stanza, each, start) for stanza, each in zip(stanzas, cropped) if each]
    return {**view, "text": view["text"][start:end], "stanzas": kept}


def _stanza_start(stanza: Stanza) -> int:
    return stanza["lines"][0]["start"]


def _stanza_end(stanza: Stanza) -> int:
    return stanza["lines"][-1]["end"]


def _overlapping(
    parts: list[T],
    start: int,
    end: int,
    start_of: Callable[[Any], int] = itemgetter("start"),
    end_of: Callable[[Any], int] = itemgetter("end"),
) -> list[T]:
    if start == end:
        return []
    return parts[bisect_right(parts, start, key=end_of) : bisect_left(parts, end, key=start_of)]


def _cut(line: Line, start: int, end: int) -> Line:
    words, labels = _overlapping(line["words"], start, end), _overlapping(line["labels"], start, end)
    start = min([max(start, line["start"]), *(each["start"] for each in (*words[:1], *labels[:1]))])
    end = max([min(end, line["end"]), *(each["end"] for each in (*words[-1:], *labels[-1:]))])
    return {**line, "start": start, "end": end, "labels": labels, "words": words}


def _restarted(stanza: Stanza, lines: list[Line], origin: int) -> Stanza:
    def moved(part: Any) -> Any:
        return {**part, "start": part["start"] - origin, "end": part["end"] - origin}

    is_opening = lines[0]["start"] == _stanza_start(stanza)
    beats = lead_rests = stanza["lead_rests"] if is_opening else 0
    lines = [moved(line) for line in lines]
    for line in lines:
        line["labels"], line["words"] = list(map(moved, line["labels"])), list(map(moved, line["words"]))
        for word in line["words"]:
            word["syllables"] = list(map(moved, word["syllables"]))
            for syllable in word["syllables"]:
                if syllable["beat"] is not None:
                    syllable["beat"], beats = beats, beats + 1
            beats += word["rests"]
    fits = beats > 0 and beats % EVEN == 0
    return {"title": stanza["title"], "lead_rests": lead_rests, "beats": beats, "fits": fits, "lines": lines}
