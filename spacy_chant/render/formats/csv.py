"""A table with a row for each syllable and each rest."""

import csv
import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..options import Options
from ..pieces import harmless
from ..schema import Stanza, View
from ..timing import bar_and_count, beat_time

COLUMNS = (
    *("document", "name", "stanza", "line", "speaker", "kind", "word", "syllable", "start", "end"),
    *("beat", "bar", "count", "time", "level", "boundary", "guessed", "doubt", "tone", "ipa", "linked"),
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write(views: list[View], options: Options) -> str:
    out = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons can't find a formula inside a cell.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    out.write(",".join(COLUMNS) + "\n")
    for document, (view, name) in enumerate(zip(views, options.name), 1):
        for number, stanza in enumerate(view["stanzas"], 1):
            where = (document, inert(name), number)
            writer.writerows(where + row for row in _rows(view, stanza, options.tempo))
    return out.getvalue()


@lru_cache(maxsize=1 << 14)
def inert(text: str) -> str:
    """A spreadsheet reads a cell that opens with an apostrophe as text."""
    text = harmless(text)
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text


def _rows(view: View, stanza: Stanza, tempo: float | None) -> Iterator[tuple[Any, ...]]:
    def timing(beat: int | None) -> tuple[Any, ...]:
        if beat is None:
            return "", "", "", ""
        return beat, *bar_and_count(beat), round(beat_time(beat, tempo), 4) if tempo else ""

    following, rests, is_reading = 0, stanza["lead_rests"], view["style"] == "reading"
    for number, line in enumerate(stanza["lines"], 1):
        where = (number, inert(line["speaker"] or ""))
        for word in [None, *line["words"]]:
            if word:
                written, rests = inert(view["text"][word["start"] : word["end"]]), word["rests"]
                ends = ("sentence" if word["sentence_end"] else "phrase") * (is_reading and word["boundary"])
                for syllable in word["syllables"]:
                    beat, boundary = syllable["beat"], ends * (syllable is word["syllables"][-1])
                    what = ("syllable", written, inert(syllable["text"]), syllable["start"], syllable["end"])
                    how = (syllable["level"] or "", boundary, int(word["guessed"]), round(word["doubt"], 3))
                    tone = word.get("tone") if (syllable["level"] or 0) > 2 else None
                    sounds = (tone or "", inert(word.get("ipa", "")), int(word.get("linked", False)))
                    yield *where, *what, *timing(beat), *how, *sounds
                    following = following if beat is None else beat + 1
            for beat in range(following, following + rests * (not is_reading)):
                yield *where, "rest", "", "", "", "", *timing(beat), *[""] * 7
            following, rests = following + rests, 0
