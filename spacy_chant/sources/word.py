"""A Word file, as its page shows it: with its titles, numbers, tables and blanks, and without what it hides."""

import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from ..text.splitting import BLANK
from .blocks import Paragraph, Source, table, typed_out
from .word_numbering import Numbering, value_of

MAX_TITLE_WORDS = 12
_PARAGRAPH, _RUN, _TABLE, _ROW, _CELL = (qn(f"w:{name}") for name in ("p", "r", "tbl", "tr", "tc"))
# Furigana, tracked deletions, and the second copy of a text box.
_UNSHOWN = {
    *map(qn, ("w:rt", "w:del", "w:moveFrom")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_OFF = (None, "0", "false", "off", "none")


def read_word(data: bytes) -> Source:
    document = docx.Document(BytesIO(data))
    blocks = list(Reader(document).blocks(document.element.body))
    for index, (before, block, after) in enumerate(zip([None, *blocks], blocks, [*blocks[1:], None])):
        # Where lines are broken inside paragraphs, a paragraph is a stanza. One such break alone is only a slip.
        breaks = block.text.strip().count("\n")
        if breaks > 1 or (breaks and any(other and "\n" in other.text.strip() for other in (before, after))):
            blocks[index] = block._replace(stands_apart=True)
    return typed_out(blocks)


def _inside(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with some tags, through links, content controls and tracked insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSHOWN and child.tag != _PARAGRAPH:
            yield from _inside(child, *tags)


class Reader:
    def __init__(self, document: Any) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in document.styles.element}
        parts = [
            each.target_part
            for each in document.part.rels.values()
            if each.reltype == RELATIONSHIP_TYPE.NUMBERING
        ]
        self._numbering = Numbering(parts[0].element if parts else None)
        self._of_style = cache(self._style_value)
        self._is_top, self._dropped_capital = True, ""

    def blocks(self, parent: Any) -> Iterator[Paragraph]:
        for element in _inside(parent, _PARAGRAPH, _TABLE):
            if element.tag == _TABLE:
                yield from self._table(element)
                continue
            yield from self._paragraph(element)
            for run in _inside(element, _RUN):  # text boxes
                yield from (block._replace(stands_apart=block.is_title) for block in self.blocks(run))

    def _table(self, element: Any) -> list[Paragraph]:
        self._is_top = False
        rows = [row for row in _inside(element, _ROW) if value_of(row, "trPr/del") is None]
        texts = [
            ["\n".join(each.text for each in self.blocks(cell)) for cell in _inside(row, _CELL)]
            for row in rows
        ]
        bold = [self._is_bold(list(row.iter(_PARAGRAPH))) for row in rows[:2]]
        return table(
            texts,
            bold == [True, False] or any(value_of(row, "trPr/tblHeader") not in _OFF for row in rows[:1]),
        )

    def _paragraph(self, element: Any) -> Iterator[Paragraph]:
        runs = list(_inside(element, _RUN))
        text = self._dropped_capital + "".join(self._shown(run, element) for run in runs)
        text = re.sub(f"(?:{BLANK})+", BLANK, text)
        frame = element.find(f"{qn('w:pPr')}/{qn('w:framePr')}")
        self._dropped_capital = text if frame is not None and frame.get(qn("w:dropCap")) not in _OFF else ""
        was_hidden = not text.strip() and any(run.text.strip() for run in runs)
        if self._dropped_capital or was_hidden or (not text and value_of(element, "pPr/rPr/del") is not None):
            return
        marker = ""
        if list_id := self._value(element, "pPr/numPr/numId"):
            marker = self._numbering.next_marker(list_id, int(self._value(element, "pPr/numPr/ilvl") or 0))
        is_title = self._is_title(element, text)
        self._is_top &= is_title or not text.strip()
        yield Paragraph(f"{marker}\t{text}" if marker and text.strip() else text, is_title)

    def _shown(self, run: Any, paragraph: Any) -> str:
        if any(self._has(run, paragraph, name) for name in ("vanish", "strike", "dstrike")):
            return ""
        text = run.text + "".join(self._shown(inner, paragraph) for inner in _inside(run, _RUN))
        if self._has(run, paragraph, "u"):  # underlined spaces are a blank to fill in
            text = re.sub("[ \u00a0]{3,}|[\t\u3000]+[ \u00a0]*", BLANK, text)
        return text

    def _is_title(self, paragraph: Any, text: str) -> bool:
        """By its style; or a short first line that is set off in two of three ways: bold, centred, large."""
        name = (self._of_style(value_of(paragraph, "pPr/pStyle"), "name") or "").lower()
        if name.startswith(("title", "subtitle", "heading")) or self._value(
            paragraph, "pPr/outlineLvl"
        ) not in (None, "9"):
            return True
        if not self._is_top or not 0 < len(text.split()) <= MAX_TITLE_WORDS or "\n" in text.strip():
            return False
        below = next((each for each in paragraph.itersiblings(_PARAGRAPH) if each.text.strip()), None)
        looks = [self._look(each) if each is not None else (False, False, 0) for each in (paragraph, below)]
        gains = sum(own > other for own, other in zip(*looks))
        return gains > 1 or (gains == 1 and text.rstrip()[-1] not in ".,!?:")

    def _look(self, paragraph: Any) -> tuple[bool, bool, float]:
        sizes = [self._run_value(run, paragraph, "sz") for run in _inside(paragraph, _RUN)]
        size = max((float(size) for size in sizes if size and size.isdigit()), default=22)  # half points
        return self._is_bold([paragraph]), self._value(paragraph, "pPr/jc") == "center", size

    def _is_bold(self, paragraphs: list[Any]) -> bool:
        runs = [(run, each) for each in paragraphs for run in _inside(each, _RUN) if run.text.strip()]
        return bool(runs) and all(self._has(run, each, "b") for run, each in runs)

    def _has(self, run: Any, paragraph: Any, name: str) -> bool:
        return self._run_value(run, paragraph, name) not in _OFF

    def _run_value(self, run: Any, paragraph: Any, name: str) -> str | None:
        """The run's own setting, or else its style's, or else that of its paragraph's style."""
        path = f"rPr/{name}"
        styles = value_of(run, "rPr/rStyle"), value_of(paragraph, "pPr/pStyle")
        found = value_of(run, path), *(self._of_style(style, path) for style in styles)
        return next((value for value in found if value is not None), None)

    def _value(self, paragraph: Any, path: str) -> str | None:
        own = value_of(paragraph, path)
        return self._of_style(value_of(paragraph, "pPr/pStyle"), path) if own is None else own

    def _style_value(self, style_id: str | None, path: str) -> str | None:
        seen = set()
        while style_id and style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            if (value := value_of(self._styles[style_id], path)) is not None:
                return value
            style_id = value_of(self._styles[style_id], "basedOn")
        return None
