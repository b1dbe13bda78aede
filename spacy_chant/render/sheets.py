"""What goes on each sheet of a handout, and in what order. The visual formats only decide how it looks."""

from collections.abc import Iterator
from typing import NamedTuple

from .options import Options
from .pieces import BEAT, DOUBTFUL, GUESSED, REST, SLASH, STRESS, TEXT, Cutter, Parts, Piece, harmless, piece
from .rows import Row, rows_of
from .schema import View

# Roles of a block. ROOM is unmarked text with room to mark it, and FORM the line for a pupil's name.
NAME, TITLE, HEADING, FORM, TASK, KEY = "name", "title", "heading", "form", "task", "key"
CHANT, PROSE, ROOM, LEGEND = "chant", "prose", "room", "legend"

SCALES = {NAME: 0.72, TITLE: 1.55, HEADING: 1.2, FORM: 0.85, TASK: 0.85, KEY: 0.85, LEGEND: 0.68}
"""Type sizes, beside that of the text."""

_FORM = f"Name {'_' * 26}  Date {'_' * 12}"
_TASKS = {
    "chant": "Say the chant and clap. Draw a dot over each beat. Write “clap” at each silent beat.",
    "reading": "Read aloud. Draw a slash (/) at each pause, and a bubble over each phrase’s strongest syllable.",
}
_LEVELS = ("weak", "word stress", "phrase stress", "sentence stress")


class Block(NamedTuple):
    """A CHANT has rows, and any other block has lines. Each line of a LEGEND is one entry."""

    role: str
    lines: list[Parts]
    rows: list[Row] = []
    stanza: int | None = None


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
    cutter, has_speech, has_rests = Cutter(view["text"], view["style"], options), False, False
    for index, stanza in enumerate(view["stanzas"]):
        if stanza["title"]:
            for line in stanza["lines"]:
                role = HEADING if index or options.title else TITLE
                yield _plain(role, view["text"][line["start"] : line["end"]])
            continue
        if not marked and not has_speech:
            yield _plain(TASK, _TASKS[view["style"]])
        lines = cutter.lines(stanza, marked)
        if not marked:
            yield Block(ROOM, [line for line in lines if any(map(_shows, line[:3]))], [], index)
        elif view["style"] == "chant" and stanza["beats"]:
            rows = [row for row in rows_of(lines) if row.cells or _shows(row.head + row.pickup + row.tail)]
            has_rests = has_rests or any(cell[0][0] == REST for row in rows for cell in row.cells)
            yield Block(CHANT, [], rows, index)
        else:
            yield Block(PROSE, list(lines), [], index)
        has_speech = has_speech or not marked or any(line["words"] for line in stanza["lines"])
    if marked and has_speech and options.legend:
        yield Block(LEGEND, [Parts([], entry, []) for entry in _legend(view["style"], has_rests, options)])


def _shows(pieces: list[Piece]) -> bool:
    return any(each[1].strip() for each in pieces)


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
