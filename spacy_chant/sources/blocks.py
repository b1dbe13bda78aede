"""A file's paragraphs, headings and tables, and the plain text that shows them as someone would type it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..marks import comments, sign_text
from ..marks.sign_text import Sign


class Source(NamedTuple):
    """A file's text, and where the lines start that the file set as titles."""

    text: str
    titles: tuple[int, ...] = ()

    def parsed(self, marked: bool) -> tuple[str, list[Sign]]:
        """The plain text and its signs. marked: the text is in the notation."""
        signs = [Sign(at, f"{comments.TITLE}\n") for at in self.titles]
        if not marked:
            return self.text, signs
        cuts = [0, *self.titles, len(self.text)]
        return sign_text.parse(
            f"{comments.TITLE}\n".join(self.text[start:end] for start, end in zip(cuts, cuts[1:]))
        )


class Paragraph(NamedTuple):
    text: str
    is_title: bool = False
    stands_apart: bool = False  # it has an empty line on each side


def table(rows: Sequence[Sequence[str]], has_header: bool) -> list[Paragraph]:
    """A line for each row, with a tab between cells. Cells that hold several lines are passages of their own."""
    filled = [cells for row in rows if (cells := [cell.strip() for cell in row if cell.strip()])]
    head = [Paragraph("\t".join(filled.pop(0)), is_title=True)] if has_header and len(filled) > 1 else []
    if any("\n" in cell for cells in filled for cell in cells[: 1 if _has_labels(filled) else None]):
        return head + [Paragraph(cell, stands_apart=True) for cells in filled for cell in cells]
    return [*head, Paragraph("\n".join("\t".join(cells) for cells in filled), stands_apart=True)]


def _has_labels(rows: list[list[str]]) -> bool:
    return all(len(cells) == 2 and len(cells[0].split()) <= 3 for cells in rows)


def typed_out(paragraphs: Iterable[Paragraph]) -> Source:
    pieces: list[str] = []
    titles, size, gap = [], 0, 0
    for text, is_title, stands_apart in paragraphs:
        if not text.strip():
            gap += 1
            continue
        is_apart = is_title or stands_apart
        size += len(breaks := "\n" * max(gap, 1 + is_apart) * bool(pieces))
        text = re.sub(r"\n\s*", "\n", text.strip()) if is_title else text.strip("\n")
        if is_title:
            titles += [size + line.start() for line in re.finditer("[^\n]+", text)]
        pieces += breaks, text
        size, gap = size + len(text), 1 + is_apart
    return Source("".join(pieces) + "\n", tuple(titles))
