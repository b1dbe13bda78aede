"""HTML that loads nothing from outside and runs no script."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from html import escape
from itertools import groupby, zip_longest
from operator import attrgetter
from pathlib import Path

from ..contour import ARROWS
from ..metrics import ems
from ..options import Options
from ..pieces import (
    CIRCLE,
    GAP,
    HYPHEN,
    IPA,
    LEAD,
    LINK,
    PAD,
    PITCH,
    REST,
    SLASH,
    STRESS,
    TEXT,
    TONE,
    Parts,
    Piece,
)
from ..rows import Row, count_columns, lead_and_rest
from ..schema import View
from ..sheets import CHANT, FORM, HEADING, KEY, LEGEND, TASK, TITLE, Block, document_title, sheets
from ..timing import BEATS_PER_BAR
from ..typeset import IPA_SIZE, em_width, lacking, pitch_stretches

Draw = Callable[[Piece], str]

_TAGS = {TITLE: "h1", HEADING: "h2"}
_HEARD = {"/": "pause", "//": "full pause"}
_TONES = {arrow: tone for tone, arrow in ARROWS.items()}
_NO_MATH = "tex2jax_ignore mathjax_ignore"  # or a notebook reads "$5 and $6" as a formula
_COUNTED = ' class="counted"'
_CELL_PADDING = 0.9  # em, as in the style sheet
_MAX_CELL = 9  # em: no column is stretched further to match another
_FONT_ALLOWANCE = 1.1  # for fonts wider than Arial


def write(views: list[View], options: Options, minify: bool = False) -> str:
    # Chosen colours suit one ground, so only the default ones follow the reader's dark mode.
    scheme = "light" if options.color or options.mark_color else "light dark"
    ground = f"html{{background:{options.bg}}}" if options.bg else ""
    paper = f"{options.paper} {'landscape' if options.is_landscape else 'portrait'}"
    return ("" if minify else "\n").join([
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta name="color-scheme" content="{scheme}"><link rel="icon" href="data:,">',
        f"<title>{escape(document_title(views, options))}</title>",
        f"<style>{_css('page.css', minify)}@page{{size:{paper}}}{ground}</style>",
        f'</head><body class="{options.layout}"><main>',
        fragment(views, options, minify),
        "</main></body></html>",
        "",
    ])  # fmt: skip


def fragment(views: list[View], options: Options, minify: bool = False) -> str:
    """Options are set on the element, never in the style sheet, so fragments can share a page."""
    settings = {
        "--size": f"{options.size:g}pt",
        "--mark": options.mark_color,
        "color": options.color,
        "--bg": options.bg,
        "font-family": options.font and f"'{options.font}',sans-serif",
    }
    style = ";".join(f"{name}:{value}" for name, value in settings.items() if value)
    classes = f"marks-{options.marks} layout-{options.layout}"
    classes += " grounded" * bool(options.bg) + " with-ipa" * options.ipa + " with-pitch" * options.pitch
    draw = _draw if options.interactive else lru_cache(None)(_draw)
    out = [
        f"<style>{_css('marks.css', minify)}</style>",
        f'<div class="spacy-chant {classes} {_NO_MATH}" lang="en" dir="ltr" style="{style}">',
    ]
    for sheet in sheets(views, options):
        out.append(f'<section class="sheet" data-document="{sheet.document}" style="--fit:{sheet.fit:.2f}">')
        for block in sheet.blocks:
            out += _chant(block, draw, options) if block.role == CHANT else _lines(block, draw, options)
        out.append("</section>")
    out.append("</div>")
    return ("" if minify else "\n").join(out)


@cache
def _css(name: str, minify: bool) -> str:
    css = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return re.sub(r"/\*.*?\*/|\n\s*", "", css, flags=re.DOTALL) if minify else css


def _draw(piece: Piece) -> str:
    kind, text, value, flags, place = piece
    if kind == TEXT and not flags and not place:
        return escape(text)
    if kind in (IPA, TONE, LINK, PAD, LEAD):
        return _draw_layer(piece)
    classes = f"level{value:d}" if kind == STRESS else kind + " filled" * (kind == CIRCLE and value)
    attributes = ""
    if place:
        names = ("word", "syllable", "beat")
        attributes = "".join(f' data-{name}="{at:d}"' for name, at in zip(names, place) if at is not None)
        classes += " syllable" * (kind not in (GAP, REST, SLASH))
    if kind == SLASH:
        attributes += f' role="img" aria-label="{_HEARD[text]}"'
    if kind in (SLASH, HYPHEN):
        text = ""  # drawn by the style sheet, so that copying the page gives the user's own text
        classes += " full" * (piece[1] == "//")
    return f'<span class="{classes}{flags and " "}{flags}"{attributes}>{escape(text)}</span>'


def _draw_layer(piece: Piece) -> str:
    """The style sheet draws these, so that copying the page gives the user's own text."""
    kind, text, _, _, place = piece
    if kind == TONE:
        word = f' data-word="{place[0]:d}"' if place else ""
        return f'<span class="tone" role="img" aria-label="{_TONES[text]}" data-arrow="{text}"{word}></span>'
    if kind == PAD:
        width = _FONT_ALLOWANCE * lacking(piece, ems, IPA_SIZE)
        return f'<span style="margin-left:{width:.2f}em"></span>' if width else ""
    return {
        IPA: f'<span class="ipa" data-ipa="{escape(text)}"></span>',
        LINK: '<span class="link"></span>',
    }.get(kind, "")


def _speech(pieces: list[Piece], draw: Draw) -> str:
    """Each stretch of the pitch line is a picture as wide as the words that it is around."""
    drawn = ["" if each[0] == PITCH else draw(each) for each in pieces]
    for heights, first, end in pitch_stretches(pieces):
        points = " ".join(f"{at},{-height:g}" for at, height in enumerate(heights))
        box = f'viewBox="0 -8 {len(heights) - 1} 14" preserveAspectRatio="none" aria-hidden="true"'
        drawn[first] = f'<span class="pitch"><svg {box}><polyline points="{points}"/></svg>'
        drawn[end - 1] += "</span>"
    return "".join(drawn)


def _lines(block: Block, draw: Draw, options: Options) -> list[str]:
    if block.stanza is None:
        tag = _TAGS.get(block.role, "p")
        language = f' lang="{options.language}"' * (
            block.role in (FORM, TASK, KEY, LEGEND) and options.language != "en"
        )
        entries = ["".join(map(draw, line.body)) for line in block.lines]
        if block.role == LEGEND:
            return [
                f'<p class="legend"{language} aria-hidden="true">',
                *(f"<span>{e}</span>" for e in entries),
                "</p>",
            ]
        style = f' style="font-size:{block.scale:.2f}em"' if block.zoom != 1 else ""
        return [f'<{tag} class="{block.role}"{language}{style}>{entry}</{tag}>' for entry in entries]
    heads = max((sum(ems(each[1], True) for each in line.head) for line in block.lines), default=0)
    settings = [f"--head:{min(heads + 0.4, 8):.1f}em"] * bool(heads) + [f"--zoom:{block.zoom:.2f}"] * (
        block.zoom != 1
    )
    style = f' style="{";".join(settings)}"' if settings else ""
    out = [f'<div class="{block.role}" data-stanza="{block.stanza}"{style}>']
    for line in block.lines:
        head = f'<span class="head">{"".join(map(draw, line.head))}</span>' if heads else ""
        heard = "" if options.interactive else _stresses_heard(line)
        out.append(f"<p>{head}{_speech(line.body, draw)}{''.join(map(draw, line.tail))}{heard}</p>")
    out.append("</div>")
    return out


def _stresses_heard(line: Parts) -> str:
    """Screen readers pass over bubbles and bold type, so a paragraph ends by naming its nuclei."""
    nuclei = ", ".join([each[1] for each in line.body if each[0] == STRESS and each[2] > 2])
    return nuclei and f'<span class="heard" role="img" aria-label="Stress on: {escape(nuclei)}."></span>'


def _chant(block: Block, draw: Draw, options: Options) -> list[str]:
    rows, columns, opening = block.rows, count_columns(block.rows), _cell_tags(options.bars)
    has_head, has_tail = any(row.head for row in rows), any(row.tail for row in rows)
    lead_widths = [
        _FONT_ALLOWANCE * max(sum(map(_width, lead_and_rest(cell)[0])) for cell in column if cell)
        for column in zip_longest(*(row.cells for row in rows))
    ]
    leads = [f' style="--lead:{width:.2f}em"' if width else "" for width in lead_widths]
    out = [f'<div class="chant" style="{_geometry(rows, sum(lead_widths))}"><table role="presentation">']
    for stanza, verse in groupby(rows, attrgetter("stanza")):
        out.append(f'<tbody data-stanza="{stanza}">')
        for row in verse:
            head = f'<td class="head">{"".join(map(draw, row.head))}</td>' if has_head else ""
            pickup, tail = "".join(map(draw, row.pickup)), "".join(map(draw, row.tail))
            if not row.cells:
                out.append(f'<tr>{head}<td class="aside" colspan="{columns + 2}">{pickup}{tail}</td></tr>')
                continue
            counted = row.shows_counts and options.counts
            tags = opening[counted]
            cells = "".join(
                [
                    f"{tags[n]}{lead}>{_cell(cell, draw)}</td>"
                    for n, lead, cell in zip(row.counts, leads, row.cells)
                ]
            )
            if has_tail:
                cells += f'<td class="tail" colspan="{columns - len(row.cells) + 1}">{tail}</td>'
            heard = "" if options.interactive else _row_heard(row)
            out.append(f'<tr{_COUNTED * counted}{heard}>{head}<td class="pickup">{pickup}</td>{cells}</tr>')
        out.append("</tbody>")
    out.append("</table></div>")
    return out


def _cell(cell: list[Piece], draw: Draw) -> str:
    lead, rest = ("".join(map(draw, pieces)) for pieces in lead_and_rest(cell))
    hangs = any(map(_width, lead_and_rest(cell)[0]))
    return f'<span class="lead"><span>{lead}</span></span>{rest}' if hangs else lead + rest


def _geometry(rows: list[Row], leads: float) -> str:
    """What the style sheet needs to fit a chant to any width with no script: its size in ems and in rows."""
    parts = [
        (row.head, row.pickup, row.tail, *(lead_and_rest(cell)[1] for cell in row.cells))
        for row in rows
        if row.cells
    ]
    widths = [
        _FONT_ALLOWANCE * max([sum(map(_width, pieces)) for pieces in column if pieces], default=0)
        for column in zip_longest(*parts)
    ]
    head, pickup, tail, *cells = widths or (0, 0, 0)
    total = leads + sum(
        width + _CELL_PADDING for width in (head, pickup, min(tail, _MAX_CELL), *cells) if width
    )
    even = min(max(cells, default=0), _MAX_CELL)
    tallest = max(Counter([row.stanza for row in rows]).values(), default=0)
    return f"--ems:{total:.1f};--pickup:{pickup:.1f}em;--cell:{even:.1f}em;--rows:{tallest}"


@lru_cache(maxsize=1 << 15)
def _width(piece: Piece) -> float:
    return em_width(piece, Options())


@cache
def _cell_tags(bars: bool) -> list[list[str]]:
    """[whether the count is shown][count] The start of a cell's tag."""
    classes = ["cell bar" if bars and count == 1 else "cell" for count in range(BEATS_PER_BAR + 1)]
    return [
        [f'<td class="{name}"' for name in classes],
        [f'<td class="{name}" data-count="{count}"' for count, name in enumerate(classes)],
    ]


def _row_heard(row: Row) -> str:
    """A screen reader says the line whole and then its beats, not cells that cut words in two."""
    beats = ", ".join([lead_and_rest(cell)[1][0][1] for cell in row.cells])
    return f' role="img" aria-label="{escape(row.text)} Beats: {escape(beats)}."'
