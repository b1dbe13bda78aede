"""Where each silent beat is shown, and by what name: a typed "(stamp)" keeps its word and its place."""

from itertools import groupby
from operator import itemgetter

from ..text.cues import calls_in
from .pieces import REST, Piece
from .schema import Stanza
from .timing import BEATS_PER_BAR, beats_of

_CLAP = "clap"


def rests_of(stanza: Stanza, text: str, interactive: bool) -> dict[int, list[Piece]]:
    """The rests by the start of the cue that they replace, or else of the word that they follow."""
    rests: dict[int, list[Piece]] = {}
    silent = [beat for beat in beats_of(stanza) if beat[2] is None]
    calls = _typed_calls(stanza, text) if silent else {}
    for after, group in groupby(silent, lambda beat: beat[1]["start"] if beat[1] else None):
        typed = calls.get(after) or [(stanza["lines"][0]["start"] if after is None else after, _CLAP)]
        for index, (number, _, _) in enumerate(group):
            at, call = typed[min(index, len(typed) - 1)]
            place = (after, None, number) if interactive else None
            rests.setdefault(at, []).append((REST, f"({call})", number % BEATS_PER_BAR + 1, "", place))
    return rests


def _typed_calls(stanza: Stanza, text: str) -> dict[int | None, list[tuple[int, str]]]:
    """Each call in a cue such as "(clap, stamp)" and the cue's start, by the start of the word before."""
    cues = [label for line in stanza["lines"] for label in line["labels"] if label["role"] == "rest"]
    words = [word for line in stanza["lines"] for word in line["words"]] if cues else []
    calls: dict[int | None, list[tuple[int, str]]] = {}
    before = None
    for item in sorted([*words, *cues], key=itemgetter("start")):
        if "role" not in item:
            before = item["start"]
            continue
        cue = text[item["start"] : item["end"]]
        for call in calls_in(cue) or [_CLAP]:
            calls.setdefault(before, []).append((item["start"], call))
    return calls
