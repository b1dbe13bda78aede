"""Tabs part the cells of a table, as Word's are read and as people type one in Notepad."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .items import Items
from .signs import TAB, WORD_KINDS
from .stream import Stream

_TEXT, _LINE = re.compile(r"[^$]+"), re.compile(r"[^n]+")
_AFTER_CONTENT = re.compile(f"(?<=[^{TAB}:*]){TAB}(?=.)")


class Tabs(NamedTuple):
    """Positions in the batch."""

    every: Sequence[int] = ()
    between_cells: Sequence[int] = ()


def without_tabs(stream: Stream, items: Items) -> tuple[Stream, Tabs]:
    kinds = items.table.column("kind").take(stream.row)
    is_tab = kinds == ord(TAB)
    if not is_tab.any():
        return stream, Tabs()
    spaced = np.append(stream.end[:-1] < stream.start[1:], False) & np.isin(kinds, list(WORD_KINDS.encode()))
    pattern, parting = kinds.astype(np.uint8).tobytes().decode(), []
    for text in _TEXT.finditer(pattern):
        rows = []
        for line in _LINE.finditer(pattern, *text.span()):
            if tabs := [line.start() + tab.start() for tab in _AFTER_CONTENT.finditer(line[0])]:
                rows.append((tabs, spaced[line.start() : line.end()].any()))
        # One tab is a slip, and so are tabs in place of every space, unless they line up.
        if len(rows) > 1 and (
            any(has_space for _, has_space in rows) or len({len(tabs) for tabs, _ in rows}) == 1
        ):
            parting += [tab for tabs, _ in rows for tab in tabs]
    return stream.only(~is_tab), Tabs(stream.start[is_tab].tolist(), stream.start[parting].tolist())
