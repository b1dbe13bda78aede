"""What goes on each sheet of a handout, and in what order. The visual formats only decide how it looks."""

from collections.abc import Iterator
from typing import NamedTuple

from .cutter import Cutter
from .options import Options
from .pieces import BEAT, DOUBTFUL, GUESSED, REST, SLASH, STRESS, TEXT, Parts, Piece, harmless, piece
from .rows import Row, count_columns, rows_of
from .schema import View

# Roles of a block. ROOM is unmarked text with room to mark it, and FORM the line for a pupil's name.
NAME, TITLE, HEADING, FORM, TASK, KEY = "name", "title", "heading", "form", "task", "key"
CHANT, PROSE, ROOM, LEGEND = "chant", "prose", "room", "legend"

SCALES = {NAME: 0.72, TITLE: 1.55, HEADING: 1.2, FORM: 0.85, TASK: 0.85, KEY: 0.85, LEGEND: 0.68}
"""Type sizes, beside that of the text."""

_FORM = f"Name {'_' * 26}  Date {'_' * 12}"
_TASKS = {
    "chant": "Say the chant and clap. Draw a dot over each beat. Write “clap” at each silent beat.",
    "reading": "Read aloud. Draw a slash (/) at each pause, and a dot over the strongest syllables.",
}
_MAX_JOINED_ROWS = 24  # about a page: one long line then shrinks no more than that
_LEVELS = ("weak", "word stress", "phrase stress", "sentence stress")


class Block(NamedTuple):
    """A CHANT has rows, and any other block has lines. Each line of a LEGEND is one entry."""

    role: str
    lines: list[Parts]
    rows: list[Row] = []
    stanza: int | None = None  # its first, if it holds any


class Sheet(NamedTuple):
    """It starts a new page in print."""

    document: int
    blocks: Iterator[Block]


def sheets(views: list[View], options: Options) -> Iterator[Sheet]:
    """A sheet for each document; on a worksheet, all the pupils' sheets and then all the keys."""
    for marked in (False, True) if options.layout == "worksheet" else (True,):
        for index, view in enumerate(views):
            yield Sheet(index, _blocks(view, options.name[index], options, marked))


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


def _plain(role: str, text: str) -> Block:
    return Block(role, [Parts([], [piece(TEXT, harmless(text))], [])])


def _blocks(view: View, name: str, options: Options, marked: bool) -> Iterator[Block]:
    if options.layout == "worksheet":
        yield _plain(KEY, "Answer key") if marked else _plain(FORM, _FORM)
    if name:
        yield _plain(NAME, name)
    if options.title:
        yield _plain(TITLE, options.title)
    yield from _joined(_stanzas(view, options, marked))
    lines = [line for stanza in view["stanzas"] for line in stanza["lines"] if line["words"]]
    if marked and lines and options.legend:
        has_rests = any(word["rests"] for line in lines for word in line["words"])
        yield Block(LEGEND, [Parts([], entry, []) for entry in _legend(view["style"], has_rests, options)])


def _stanzas(view: View, options: Options, marked: bool) -> Iterator[Block]:
    cutter, needs_task = Cutter(view, options), not marked
    for index, stanza in enumerate(view["stanzas"]):
        lines = cutter.lines(stanza, marked)
        if stanza["title"]:
            role = HEADING if index or options.title else TITLE
            yield from (_plain(role, view["text"][line["start"] : line["end"]]) for line in stanza["lines"])
        elif not marked:
            if needs_task:
                needs_task = False
                yield _plain(TASK, _TASKS[view["style"]])
            shown = [line for line in lines if any(each[1].strip() for part in line[:3] for each in part)]
            yield Block(ROOM, shown, [], index)
        elif view["style"] == "chant" and stanza["beats"]:
            yield Block(CHANT, [], rows_of(lines, index), index)
        else:
            yield Block(PROSE, list(lines), [], index)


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


def _legend(style: str, has_rests: bool, options: Options) -> Iterator[list[Piece]]:
    """Each entry wears the mark that it names."""
    if style == "chant":
        yield [piece(BEAT, "beat")]
        if has_rests:
            yield [piece(REST, "(clap)"), piece(TEXT, " silent beat")]
    else:
        for level, name in enumerate(_LEVELS, 1):
            if options.marks_above or level > 2:
                yield [piece(STRESS, name, level)]
        yield [piece(SLASH, "/"), piece(TEXT, " pause")]
        yield [piece(SLASH, "//"), piece(TEXT, " full pause")]
    if options.flag_doubtful:
        yield [piece(TEXT, "check this mark", flags=DOUBTFUL)]
    if options.flag_guessed:
        yield [piece(TEXT, "pronunciation guessed", flags=GUESSED)]
