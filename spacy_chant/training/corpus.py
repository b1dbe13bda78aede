"""Read marked files as gold Docs: one for each chant or passage."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from .. import sources
from ..errors import ChantError, naming
from ..pipeline.from_notation import from_marks
from ..text import notation
from ..text.analysis import analyse
from .paper_forms import to_notation


class Passage(NamedTuple):
    doc: Doc
    path: Path
    line: int  # of its first mark

    def field(self, name: str) -> str | None:
        """A value from a comment such as `# id = rain; kind = story`."""
        comments = "".join(comment for _, comment in self.doc._.chant_comments or ())
        found = re.search(rf"\b{name} = ([^;\n]+)", comments)
        return found[1].strip() if found else None


def read_corpus(nlp: Language, paths: Iterable[Path]) -> list[Passage]:
    """The marked passages of some files or folders. A file with no marks at all is an error."""
    passages = []
    for path, _ in sources.find_files(list(paths), (".chant", ".txt", ".docx")):
        with naming(str(path)):
            found = [
                Passage(doc, path, line) for doc, line in _passages(nlp, to_notation(sources.read(path)))
            ]
            if not found:
                raise ChantError(
                    "it has no marks to learn from. Put * before each beat, or ^ and / for reading."
                )
        passages += found
    return passages


def _passages(nlp: Language, marked: str) -> Iterator[tuple[Doc, int]]:
    text, marks = notation.parse(marked)
    spellings = [mark._replace(position=0) for mark in marks if notation.SAY.match(mark.sign)]
    analysis = analyse([nlp.make_doc(text)])
    # One-line passages with empty lines between them look like one double-spaced text, but a comment parts them.
    headed = {mark.position for mark in marks if mark.sign[0] == notation.COMMENT}
    gaps = re.finditer(r"\n[^\S\n]*\n\s*", text)
    cuts = {analysis.stanza_span(stanza)[0] for stanza in range(1, analysis.stanzas.count)}
    cuts = {text.rfind("\n", 0, cut) + 1 for cut in cuts} | {gap.end() for gap in gaps if gap.end() in headed}
    positions, starts = [mark.position for mark in marks], sorted({0, *cuts})
    for start, end in zip(starts, [*starts[1:], len(text) + 1]):
        body = text[start:end].rstrip()
        inside = marks[bisect_left(positions, start) : bisect_right(positions, end - 1)]
        lines = [
            mark.line for mark in inside if mark.sign[0] != notation.COMMENT and mark.sign != notation.REST
        ]
        if lines:
            shifted = [mark._replace(position=mark.position - start) for mark in inside]
            yield from_marks(nlp, body, spellings + shifted), lines[0]
