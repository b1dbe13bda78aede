"""A Word document. A chant is a table, and marks are ordinary characters on a line above the text.

Ruby would keep each mark on its syllable, but it breaks lines inside words and few editors can change it.
The body is written as XML, because adding paragraphs through python-docx takes quadratic time.
"""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ...options import MARGIN, RULE, Options
from ...pieces import LINK
from ...schema import View
from ...sheets import CIRCLES, LEGEND, PROSE, Block, document_title, sheets
from ...typeset import Typesetter, em_width
from .markup import MARKS, halves, paragraph, spacing
from .paragraphs import flowing, marked_lines
from .styles import styled_document
from .table import GUTTER, tables

TIE_WIDTH = 0.6  # em: here it is a character among the others


def write(views: list[View], options: Options) -> bytes:
    document = styled_document(document_title(views, options), options)
    measure = lru_cache(None)(lambda each: TIE_WIDTH if each[0] == LINK else em_width(each, options))
    setter = Typesetter(measure, GUTTER)
    end = document.element.body[-1]
    for number, sheet in enumerate(sheets(views, options)):
        for index, xml in enumerate(_sheet(sheet.blocks, setter, options)):
            (element,) = parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>")
            if number and not index:
                element.xpath("descendant-or-self::w:p")[0].pPr.pageBreakBefore_val = True
            end.addprevious(element)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _sheet(blocks: list[Block], setter: Typesetter, options: Options) -> Iterator[str]:
    width, follows_stanza = options.page_size[0] - 2 * MARGIN, False
    for block in blocks:
        size = halves(options.size * block.scale)
        if follows_stanza and block.stanza is not None:
            yield paragraph(MARKS, "", spacing(0.8 * size))
        follows_stanza = block.stanza is not None
        if block.rows:
            yield from tables(block.rows, setter, width, options)
            yield paragraph(LEGEND, "", spacing(1))  # Word wants a paragraph after a table
        elif block.role == LEGEND:
            rule = f'<w:pBdr><w:bottom w:val="single" w:sz="4" w:color="{RULE[1:]}"/></w:pBdr>'
            yield paragraph(MARKS, "", rule + spacing(1.5 * size))
            yield from marked_lines(block, setter, width, size, options)
        elif block.role == CIRCLES or (block.role == PROSE and options.marks in ("bubbles", "grid")):
            yield from marked_lines(block, setter, width, size, options)
        else:
            yield from flowing(block, setter, size)
