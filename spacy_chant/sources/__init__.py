"""The text of a file as teachers save it: plain, the notation, Markdown or Word."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

from .errors import ChantError
from .marks.sign_text import strip_marks
from .text.splitting import MAX_SIGNS, SIGN_RUN

SUFFIXES = (".txt", ".chant", ".md", ".docx")
MAX_CHARACTERS = 1_000_000  # spaCy's own default
MAX_BYTES = 50_000_000  # a Word file can hold pictures, and a .chant file marks
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]


def is_notation(name: str | PurePath) -> bool:
    return PurePath(name).suffix.lower() == ".chant"


def find_files(paths: list[Path], suffixes: tuple[str, ...] = SUFFIXES) -> list[tuple[Path, Path]]:
    """Each file, with its name inside the folder that it was found in. Hidden files and Word's locks are skipped."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append((path, Path(path.name)))
            continue
        inside = [(found, found.relative_to(path)) for found in sorted(path.rglob("*")) if found.is_file()]
        inside = [
            (found, name)
            for found, name in inside
            if name.suffix.lower() in suffixes
            and not any(part.startswith((".", "~$")) for part in name.parts)
        ]
        if not inside:
            raise ChantError(f"The folder {path} has no {', '.join(suffixes)} file.")
        files += inside
    return files


def read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise ChantError(f"can't read it: {error.strerror}.") from error


def decode(data: bytes, name: str) -> str:
    """The text in a file's bytes. Its name says what kind of file it is."""
    suffix = PurePath(name).suffix.lower()
    _check_size(len(data), MAX_BYTES if suffix in (".docx", ".chant") else 4 * MAX_CHARACTERS)
    if suffix == ".docx":
        return checked(_word_text(data))
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    found = max(matches, key=_is_likelier, default=None)
    if found is None or "\0" in str(found) or data.startswith((b"%PDF", b"{\\rtf")):
        raise ChantError("this isn't a text file that can be read. Save it as .txt (UTF-8) or .docx.")
    text = checked(str(found).removeprefix("\ufeff"), marked=is_notation(name))
    return _markdown_text(text) if suffix == ".md" else text


def _is_likelier(match: CharsetMatch) -> tuple[bool, bool]:
    """What outranks the library's order: valid UTF-8, and then "it’s", which Shift-JIS would read as a kanji."""
    return "utf_8" in match.could_be_from_charset, bool(
        re.search(r"[A-Za-z]’(s|t|m|d|re|ve|ll)\b", str(match))
    )


def checked(source: str, marked: bool = False) -> str:
    """The source, if its text is within the limits. Marks and comments don't count."""
    text = strip_marks(source) if marked else source
    _check_size(len(text), MAX_CHARACTERS)
    if run := SIGN_RUN.search(text):
        raise ChantError(
            f"it has more than {MAX_SIGNS} signs in a row, starting {run[0][:12]}. Put a space among them."
        )
    if not text.strip():
        raise ChantError("there is no text in it.")
    return source


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ChantError(
            f"it is over the limit of {MAX_CHARACTERS:,} characters. Split it into smaller files."
        )


def _markdown_text(source: str) -> str:
    """The words that the page shows. Blocks are set apart by an empty line, and list items keep their markers."""
    from markdown_it import MarkdownIt

    # Indented verse, HTML and a line of underscores to fill in are all text here.
    parser = MarkdownIt("commonmark", {"html": False}).disable(["code", "reference"])
    pieces = []
    for token in parser.parse(source):
        if token.type == "list_item_open":
            pieces.append(f"{token.info}{token.markup} ")
        elif token.type == "inline":
            parts = ("\n" if part.type.endswith("break") else part.content for part in token.children or ())
            pieces.append("".join(parts) + "\n")
        elif token.type == "fence":
            pieces.append(token.content)
        if token.nesting <= 0 and token.level == 0 and token.type != "hr":
            pieces.append("\n")
    return "".join(pieces).rstrip("\n") + "\n"


def _word_text(data: bytes) -> str:
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(sum(entry.file_size for entry in archive.infolist()), 4 * MAX_BYTES)
        lines = list(_paragraphs(docx.Document(io.BytesIO(data)).element.body))
    except ChantError:
        raise
    except Exception as error:  # the archive, its compression and its XML can each be damaged in any way
        raise ChantError("this isn't a Word file that can be read. Save it again as .docx.") from error
    # Where lines are broken inside paragraphs, a paragraph is a stanza.
    by_stanza = any("\n" in text.strip() for text, _ in lines)
    apart = [is_heading or by_stanza for _, is_heading in lines]
    blocks = [
        text + "\n" * (this or following)
        for (text, _), this, following in zip(lines, apart, [*apart[1:], False])
    ]
    return "\n".join(blocks).strip("\n") + "\n"


def _paragraphs(body: Any) -> Iterator[tuple[str, bool]]:
    """Each one's text, and whether it is a heading. Tables and tracked insertions count, but not furigana."""
    hidden = (
        "ancestor::w:rt or ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback']"
    )
    for paragraph in body.xpath(f".//w:p[not({hidden})]"):
        runs = paragraph.xpath(f".//w:r[not({hidden})]")
        text = "".join(run.text for run in runs if run.xpath("ancestor::w:p[1]")[0] is paragraph)
        yield text, (paragraph.style or "").startswith(("Heading", "Title"))
