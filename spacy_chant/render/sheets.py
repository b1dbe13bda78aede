"""What goes on each sheet of a handout, and in what order. The visual formats only decide how it looks."""

from collections.abc import Iterator
from typing import NamedTuple

from ..messages import message
from . import fitting
from .contour import ARROWS
from .cutter import Cutter
from .exercises import words_by_pattern
from .options import WITH_KEYS, Options
from .pieces import (
    BEAT,
    CIRCLE,
    CUE,
    DOUBTFUL,
    GUESSED,
    IPA,
    LINK,
    PITCH,
    REST,
    SLASH,
    STRESS,
    TEXT,
    TIE,
    TONE,
    Parts,
    Piece,
    harmless,
    piece,
)
from .rows import Row, count_columns, rows_of
from .schema import View

# Roles of a block. ROOM is text with room to write on, and FORM the line for a pupil's name.
NAME, TITLE, HEADING, FORM, TASK, KEY = "name", "title", "heading", "form", "task", "key"
CHANT, PROSE, ROOM, CIRCLES, LEGEND = "chant", "prose", "room", "circles", "legend"

SCALES = {NAME: 0.72, TITLE: 1.55, HEADING: 1.2, FORM: 0.85, TASK: 0.85, KEY: 0.85, LEGEND: 0.68}
"""Type sizes, beside that of the text."""

# What the pupils' sheet and its key show. The other layouts' keys show every layer.
_LAYERS = {
    "circles": ({CIRCLE}, {CIRCLE, STRESS}),
    "pauses": (set(), {SLASH}),
    "arrows": ({SLASH, CUE}, {SLASH, TONE}),
}
_MAX_JOINED_ROWS = 24  # about a page: one long line then shrinks no more than that


class Block(NamedTuple):
    """A CHANT has rows, and any other block has lines. Each line of a LEGEND is one entry."""

    role: str
    lines: list[Parts]
    rows: list[Row] = []
    stanza: int | None = None  # its first, if it holds any
    zoom: float = 1.0

    @property
    def scale(self) -> float:
        return self.zoom * SCALES.get(self.role, 1)


class Sheet(NamedTuple):
    """It starts a new page in print."""

    document: int
    blocks: list[Block]
    fit: float  # the share of its size at which it is printed


def sheets(views: list[View], options: Options) -> Iterator[Sheet]:
    """A sheet for each document; with keys, all the pupils' sheets and then all the keys."""
    for is_key in (False, True) if options.layout in WITH_KEYS else (True,):
        for index, view in enumerate(views):
            yield _fitted(index, list(_blocks(view, options.name[index], options, is_key)), options)


def _fitted(document: int, blocks: list[Block], options: Options) -> Sheet:
    if any(block.role == PROSE for block in blocks):  # a browser can break that anywhere
        return Sheet(document, blocks, 1.0)
    if options.layout == CIRCLES:
        lines = [line for block in blocks if block.role == CIRCLES for line in block.lines]
        taken = fitting.OTHER_BLOCK * (sum(block.role != TASK for block in blocks) + 1)  # the same on its key
        zoom = fitting.size_that_fills(lines, taken, options) / options.size
        blocks = [block._replace(zoom=zoom) if block.role == CIRCLES else block for block in blocks]
    return Sheet(
        document, blocks, fitting.share_that_fits(sum(_height(block, options) for block in blocks), options)
    )


def _height(block: Block, options: Options) -> float:
    if block.rows:
        rows = sum(fitting.CHANT_ROW + fitting.COUNTS * row.shows_counts for row in block.rows)
        return rows + fitting.BETWEEN * len({row.stanza for row in block.rows})
    if block.role not in (ROOM, CIRCLES):
        return block.zoom * fitting.OTHER_BLOCK * (1.3 if block.role in (FORM, HEADING) else 1)
    rows = fitting.printed_rows(block.lines, block.zoom * options.size, options)
    return block.zoom * (rows * (fitting.ROOM_LINE if block.role == ROOM else fitting.CIRCLE_LINE) + 1)


def document_title(views: list[View], options: Options) -> str:
    """For a window's title bar or a file's properties."""
    own = (
        view["text"][line["start"] : line["end"]]
        for view in views[:1]
        for stanza in view["stanzas"][:1]
        for line in stanza["lines"][:1]
        if stanza["title"]
    )
    style = views[0]["style"].capitalize() if views else "Chant"
    return harmless(options.title or next(own, "") or next(iter(options.name), "") or style)[:200]


def _plain(role: str, *texts: str) -> Block:
    return Block(role, [Parts([], [piece(TEXT, harmless(text))], []) for text in texts])


def _layers(view: View, options: Options, is_key: bool) -> frozenset[str]:
    if options.layout in _LAYERS:
        return frozenset(_LAYERS[options.layout][is_key])
    chosen = {TONE: options.tones, IPA: options.ipa, LINK: options.links, PITCH: options.pitch}
    own = [BEAT] if view["style"] == "chant" else [STRESS, SLASH]
    return frozenset([*own, *filter(chosen.get, chosen)] if is_key else ())


def _blocks(view: View, name: str, options: Options, is_key: bool) -> Iterator[Block]:
    layout, layers = options.layout, _layers(view, options, is_key)
    if layout in WITH_KEYS:
        yield _plain(
            KEY if is_key else FORM, message("sheet.key" if is_key else "sheet.form", options.language)
        )
    if name and is_key:
        yield _plain(NAME, name)
    if options.title:
        yield _plain(TITLE, options.title)
    task = (
        None
        if is_key
        else message(f"sheet.task.{view['style'] if layout == 'worksheet' else layout}", options.language)
    )
    yield from _sorting(view, task) if layout == "sort" else _joined(_stanzas(view, options, layers, task))
    words = [word for stanza in view["stanzas"] for line in stanza["lines"] for word in line["words"]]
    if layers & {BEAT, STRESS} and CIRCLE not in layers and layout != "sort" and words and options.legend:
        entries = _legend(
            layers, any(word["rests"] for word in words), {word.get("tone") for word in words}, options
        )
        yield Block(LEGEND, [Parts([], entry, []) for entry in entries])


def _sorting(view: View, task: str | None) -> Iterator[Block]:
    groups = words_by_pattern(view)
    for stanza in (stanza for stanza in view["stanzas"][:1] if stanza["title"]):
        yield from (_plain(TITLE, view["text"][line["start"] : line["end"]]) for line in stanza["lines"])
    if task:
        yield _plain(TASK, task)
        bank = sorted((word for words in groups.values() for word in words), key=str.lower)
        yield _plain(ROOM, " / ".join(bank))._replace(stanza=0, zoom=1.2)
    for pattern, words in groups.items():
        yield _plain(HEADING, pattern)._replace(zoom=1.3)
        yield _plain(ROOM, "_" * 50 if task else ", ".join(words))._replace(stanza=0)


def _stanzas(view: View, options: Options, layers: frozenset[str], task: str | None) -> Iterator[Block]:
    cutter = Cutter(view, options, layers)
    for index, stanza in enumerate(view["stanzas"]):
        lines = cutter.lines(stanza)
        if stanza["title"]:
            role = HEADING if index or options.title else TITLE
            yield from (_plain(role, view["text"][line["start"] : line["end"]]) for line in stanza["lines"])
            continue
        if task:
            yield _plain(TASK, task)
            task = None
        if BEAT in layers and stanza["beats"]:
            yield Block(CHANT, [], rows_of(lines, index), index)
        elif layers & {BEAT, STRESS} and CIRCLE not in layers:
            yield Block(PROSE, list(lines), [], index)
        else:
            shown = [line for line in lines if any(each[1].strip() for part in line[:3] for each in part)]
            yield Block(CIRCLES if CIRCLE in layers else ROOM, shown, [], index)


def _joined(blocks: Iterator[Block]) -> Iterator[Block]:
    """Verses of one shape share a block, and so their columns and their type size."""

    def shape(block: Block) -> tuple[int, bool] | None:
        return (count_columns(block.rows), any(row.head for row in block.rows)) if block.rows else None

    held = None
    for block in blocks:
        if held and block.rows and shape(held) == shape(block) and len(held.rows) < _MAX_JOINED_ROWS:
            held.rows.extend(block.rows)
            continue
        if held:
            yield held
        held = block
    if held:
        yield held


def _legend(
    layers: frozenset[str], has_rests: bool, tones: set[str | None], options: Options
) -> Iterator[list[Piece]]:
    """Each entry wears the mark that it names."""

    def named(key: str) -> str:
        return message(f"legend.{key}", options.language)

    if BEAT in layers:
        yield [piece(BEAT, named("beat"))]
        if has_rests:
            yield [piece(REST, "(clap)"), piece(TEXT, f" {named('rest')}")]
    else:
        yield from (
            [piece(STRESS, named(f"level{level}"), level)]
            for level in range(1 if options.marks_above else 3, 5)
        )
        yield [piece(SLASH, "/"), piece(TEXT, f" {named('pause')}")]
        yield [piece(SLASH, "//"), piece(TEXT, f" {named('full_pause')}")]
    for tone in (tone for tone in ARROWS if tone in tones and TONE in layers):
        yield [piece(TONE, ARROWS[tone]), piece(TEXT, f" {named(tone)}")]
    if LINK in layers:
        yield [piece(TEXT, "\u00a0"), piece(LINK, TIE), piece(TEXT, f" \u00a0{named('link')}")]
    if options.flag_doubtful:
        yield [piece(TEXT, named("doubtful"), flags=DOUBTFUL)]
    if options.flag_guessed:
        yield [piece(TEXT, named("guessed"), flags=GUESSED)]
