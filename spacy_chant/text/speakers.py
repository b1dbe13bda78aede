"""Speakers' labels, before a colon or in a table's first cell. "Remember:" and "Monday:" are speech."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from .layout import Layout
from .signs import BULLET, TURN, WORD_KINDS
from .spelling import LOWER

# Reversed, so that the search can skip from colon to colon: a cue, then the words that open a line or a sentence.
_LABEL = re.compile(
    r":(\)[aAP]{1,4}\()?([aAP9cx]{1,4}|[aAP9cx](?:[.,~]?[aAP9cx]){1,3})(?=([n$*-])|([.!)\]\",])|)"
)
_NAME_CELL = re.compile(r"[n$][AP][AP9]{0,2}$")
_TURN = re.compile(r"(?:[(\[][aAP]{1,4}[)\]])?([^n$]{0,40})")
_ANIMAL, _PLACE, _PERSON, _TIME = 6, 16, 19, 29  # WordNet's classes
_TALK = {"i", "i'm", "i'll", "me", "my", "we", "you", "your", "?", "!"}


class Candidate(NamedTuple):
    first: int
    end: int
    text_end: int  # which text it is in
    name: tuple[str, ...]
    is_role: bool  # "Teacher", "A", "Group 1"
    evidence: int  # that the text is a dialogue, which takes 2
    opens_speech: bool  # what follows starts as a sentence does


def find_speakers(layout: Layout) -> None:
    if ":" not in layout.kinds and not layout.cell_ends:
        return
    candidates = sorted([*_before_colons(layout), *_in_cells(layout)])
    for _, group in groupby(candidates, attrgetter("text_end")):
        labels = list(group)
        uses = Counter(label.name for label in labels)
        takes_turns = any(uses[label.name] > 1 and label.opens_speech for label in labels)
        if takes_turns or sum(label.evidence for label in labels) > 1:
            for label in labels:
                if label.is_role or label.opens_speech or uses[label.name] > 1:
                    layout.silence("speaker", label.first, label.end, TURN)


def _before_colons(layout: Layout) -> Iterator[Candidate]:
    kinds, size, text_end = layout.kinds, len(layout.kinds), 0
    for match in reversed(list(_LABEL.finditer(kinds[::-1]))):
        first, end = size - match.end() - 1, size - match.start() - 1
        last = end - 2 - len(match[1] or "")
        if not (match[3] or match[4]) or not layout.spoken[first]:
            first = last
        if first >= text_end:
            text_end = kinds.index("$", end)
        if layout.spoken[first] and (found := _weighed(layout, first, last + 1, end, text_end)):
            yield found


def _in_cells(layout: Layout) -> Iterator[Candidate]:
    """The first of a row's two cells, where the second is a sentence or more than a word."""
    kinds, text_end = layout.kinds, 0
    for last in sorted(layout.cell_ends):
        cell = _NAME_CELL.search(kinds, max(last - 2, 0), last + 2)
        rest = _TURN.match(kinds, last + 2)
        if (
            cell
            and rest
            and len(rest[0]) > 1
            and layout.cell_ends.isdisjoint(range(last + 1, rest.end() - 1))
        ):
            if last >= text_end:
                text_end = kinds.index("$", last + 1)
            if found := _weighed(layout, cell.start(), last + 1, last + 1, text_end):
                yield found


def _weighed(layout: Layout, first: int, name_end: int, end: int, text_end: int) -> Candidate | None:
    """None for words that can't be a label. The name is the items from `first` to `name_end`."""
    kinds, words = layout.kinds, layout.texts(first, name_end)
    is_role = all(len(word) == 1 or word == "and" for word in words[1:]) and (
        (len(words[0]) == 1 and words[0].isalpha()) or bool(layout.within("role", first, first + 1)[0])
    )
    opens_line = kinds[first] in "n$*-" or bool(layout.signs[first - 1] & BULLET)
    if is_role and opens_line:
        return Candidate(first, end, text_end, tuple(words), True, 2, True)
    opens = opens_line or kinds[first] in '.!)]"'
    own_kinds = {kind for kind, word in zip(kinds[first + 1 : name_end + 1], words) if word != "and"}
    sense = layout.column("sense", name_end - 1, name_end)[0]
    if not is_role:
        leads_in = layout.within("lead_in", first, name_end).any() or kinds[first + 1] == "9"
        is_phrase = (
            len(words) > 1 and "a" in own_kinds and not (len(words) == 2 and sense == _PERSON)
        )  # Bus driver
        if leads_in or not opens or is_phrase:
            return None

    turn = _TURN.match(kinds, end + 1)
    said = (
        [item for item in range(turn.start(1) - 1, turn.end() - 1) if kinds[item + 1] in WORD_KINDS]
        if turn
        else []
    )
    all_lower = layout.column("shape", first, first + 1)[0] == LOWER
    opens_speech = not said or all_lower or layout.column("shape", said[0], said[0] + 1)[0] != LOWER
    is_name = own_kinds == {"P"} and sense not in (_PLACE, _TIME)
    is_talk = bool(said) and not _TALK.isdisjoint(layout.texts(end, said[-1] + 2))
    if is_role or (is_name and opens_speech):
        evidence = 2 * opens_line + opens
    else:
        evidence = opens_speech and (is_talk or (sense in (_ANIMAL, _PERSON) and end > name_end))
    return Candidate(first, end, text_end, tuple(words), is_role, int(evidence), bool(opens_speech))
