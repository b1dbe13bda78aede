"""Rejoin a word that a hyphen breaks at the end of a line, as in text pasted from a PDF."""

from ..lexicon import is_listed
from .items import Items
from .stream import Stream
from .tagger import TAG

_HYPHENS = "-‐\u00ad"


def rejoined(stream: Stream, items: Items) -> Stream:
    kinds = items.table.column("kind").take(stream.row).astype("uint8").tobytes()
    changes: list[tuple[int, int, int]] = []
    dash = 0
    while (dash := kinds.find(b"-na", dash + 1)) > 0:
        first, last = dash - 1, dash + 2
        head, hyphen, _, tail = (items.texts[row] for row in stream.row[first : last + 1].tolist())
        is_free = not changes or changes[-1][1] < first
        if is_free and hyphen in _HYPHENS and stream.end[first] == stream.start[dash]:
            word = _whole_word(head, tail, items.table.column("usual")[stream.row[last]] > TAG["FW"] + 1)
            if word:
                skipped = int(stream.start[last] - stream.start[first]) - (len(word) - len(tail))
                changes.append((first, last, items.broken(word, len(word) - len(tail), skipped)))
    return stream.replaced(changes)


def _whole_word(head: str, tail: str, tail_is_small: bool) -> str | None:
    """None where the hyphen is a dash: "Come and see-" above "the sea"."""
    if not (head[-1].isalpha() and tail[0].isalpha()):
        return None
    are_words = is_listed(head) and is_listed(tail)
    if is_listed(head + tail):
        return None if are_words and tail in ("the", "and", "a") else head + tail
    if not are_words:
        return head + tail
    return f"{head}-{tail}" if is_listed(f"{head}-{tail}") or not tail_is_small else None
