"""A list with each document's view. Given a tempo, a chant's stanzas say when each beat and rest falls."""

import json
import re
from typing import Any

from ..options import Options
from ..schema import Stanza, View
from ..timing import bar_and_count, beat_time, beats_of

# The encoder leaves these raw: controls that a terminal acts on, and lone surrogates.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def write(views: list[View], options: Options) -> str:
    documents = [_document(view, name, options) for view, name in zip(views, options.name)]
    text = json.dumps(documents, ensure_ascii=False, check_circular=False)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def _document(view: View, name: str, options: Options) -> dict[str, Any]:
    about = {key: value for key, value in (("name", name), ("title", options.title)) if value}
    if options.tempo is None or view["style"] != "chant":
        return {**view, **about}
    stanzas = [{**stanza, **_timing(stanza, options.tempo)} for stanza in view["stanzas"]]
    return {**view, **about, "tempo": options.tempo, "stanzas": stanzas}


def _timing(stanza: Stanza, tempo: float) -> dict[str, Any]:
    timeline = []
    for number, _, syllable in beats_of(stanza):
        bar, count = bar_and_count(number)
        timeline.append(
            {
                "beat": number,
                "bar": bar,
                "count": count,
                "time": round(beat_time(number, tempo), 4),
                "rest": syllable is None,
                "text": syllable and syllable["text"],
                "start": syllable and syllable["start"],
                "end": syllable and syllable["end"],
            }
        )
    return {"duration": round(beat_time(stanza["beats"], tempo), 4), "timeline": timeline}
