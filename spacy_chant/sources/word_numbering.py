"""The numbers that Word puts before the paragraphs of a list. The file stores only the rules for them."""

import re
from collections import defaultdict
from typing import Any

from docx.oxml.ns import qn

_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
BULLET = "•"


def value_of(element: Any, path: str) -> str | None:
    """The w:val at a path such as "pPr/jc": "" where the element has none, and None where there is no element."""
    found = None if element is None else element.find("/".join(qn(f"w:{name}") for name in path.split("/")))
    return None if found is None else found.get(qn("w:val"), "")


class Numbering:
    def __init__(self, definitions: Any) -> None:
        """definitions: the root of numbering.xml, if there is one."""
        listed = [] if definitions is None else definitions
        self._lists = {each.get(qn("w:numId")): each for each in listed if each.tag == qn("w:num")}
        self._shapes = {
            each.get(qn("w:abstractNumId")): each for each in listed if each.tag == qn("w:abstractNum")
        }
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_marker(self, list_id: str, depth: int) -> str:
        """Count a paragraph, and give what stands before it."""
        shape_id = value_of(self._lists.get(list_id), "abstractNumId")
        level, counts = self._level(list_id, depth), self._counts[shape_id]
        if level is None:
            return ""
        restart = (
            None
            if (list_id, depth) in self._begun
            else value_of(self._override(list_id, depth), "startOverride")
        )
        self._begun.add((list_id, depth))
        counts[depth] = (
            int(restart) if restart else counts.get(depth, int(value_of(level, "start") or 1) - 1) + 1
        )
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        if value_of(level, "numFmt") == "bullet":
            return BULLET

        def written(found: re.Match[str]) -> str:
            outer = int(found[1]) - 1
            return _numeral(counts.get(outer, 1), value_of(self._level(list_id, outer), "numFmt") or "")

        marker = re.sub(r"%(\d)", written, value_of(level, "lvlText") or "")
        return f"{marker}." if marker[-1:].isalnum() else marker

    def _override(self, list_id: str, depth: int) -> Any:
        return _child(self._lists.get(list_id), "lvlOverride", depth)

    def _level(self, list_id: str, depth: int) -> Any:
        own = _child(self._override(list_id, depth), "lvl", depth)
        shape = self._shapes.get(value_of(self._lists.get(list_id), "abstractNumId"))
        return _child(shape, "lvl", depth) if own is None else own


def _child(parent: Any, name: str, depth: int) -> Any:
    return None if parent is None else parent.find(f"{qn(f'w:{name}')}[@{qn('w:ilvl')}='{depth}']")


def _numeral(count: int, form: str) -> str:
    """Forms other than letters and Roman numerals are shown as digits."""
    text = str(count)
    if form.endswith("Letter") and count > 0:
        text = chr(ord("a") + (count - 1) % 26)
    elif form.endswith("Roman") and 0 < count < 400:
        text = ""
        for worth, letters in _ROMAN:
            text, count = text + letters * (count // worth), count % worth
    return text.upper() if form.startswith("upper") else text
