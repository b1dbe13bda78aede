"""Read marked files as gold Docs: one for each chant or passage."""

import logging
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from .. import sources
from ..errors import ChantError, naming
from ..marks import comments
from ..marks.sign_text import COMMENT, REST_SIGN, parse
from ..pipeline.filling import from_signs
from ..text.analysis import analyse
from .paper_forms import to_notation


class Passage(NamedTuple):
    doc: Doc
    path: Path
    line: int  # of its first mark


def read_corpus(nlp: Language, paths: Iterable[Path]) -> list[Passage]:
    """The marked passages of some files or folders. A folder's unmarked files are named and passed over."""
    given, passages, unmarked = list(paths), [], []
    for path, _ in sources.find_files(given, (".chant", ".txt", ".docx")):
        with naming(str(path)):
            found = list(_passages(nlp, to_notation(sources.read(path).text)))
        passages += [Passage(doc, path, line) for doc, line in found]
        unmarked += [] if found else [path]
    for path in unmarked:
        if path in given or not passages:
            raise ChantError(
                f"{path}: it has no marks to learn from. Put * before each beat, or ^ and / for reading."
            )
        logging.getLogger(__name__).warning("%s has no marks, and is left out.", path)
    return passages


def _passages(nlp: Language, marked: str) -> Iterator[tuple[Doc, int]]:
    text, signs = parse(marked)
    ends = [sign.position for sign in signs if sign.text.strip() == comments.END_OF_TEXT]
    spellings = [sign for sign in signs if comments.SAY.match(sign.text)]
    analysis = analyse([nlp.make_doc(text)])
    # One-line passages with empty lines between them look like one double-spaced text, but a comment parts them.
    headed = {sign.position for sign in signs if sign.text[0] == COMMENT}
    gaps = re.finditer(r"\n[^\S\n]*\n\s*", text)
    cuts = {analysis.stanza_span(stanza)[0] for stanza in range(1, analysis.stanzas.count)}
    cuts = {text.rfind("\n", 0, cut) + 1 for cut in cuts} | {gap.end() for gap in gaps if gap.end() in headed}
    positions, starts = [sign.position for sign in signs], sorted({0, *cuts})
    for start, end in zip(starts, [*starts[1:], len(text) + 1]):
        body = text[start:end].rstrip()
        inside = signs[bisect_left(positions, start) : bisect_right(positions, end - 1)]
        lines = [sign.line for sign in inside if sign.text[0] != COMMENT and sign.text != REST_SIGN]
        if lines:
            shifted = [sign._replace(position=sign.position - start) for sign in inside]
            own = [
                each for each in spellings if bisect_right(ends, each.position) == bisect_right(ends, start)
            ]
            yield from_signs(nlp, body, [each._replace(position=0) for each in own] + shifted), lines[0]
