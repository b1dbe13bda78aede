"""The text of a file as teachers save it: plain, the notation, Markdown or Word."""

import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path, PurePath

import chardet

from ..errors import ChantError
from ..marks.sign_text import strip_marks
from ..text.splitting import MAX_SIGNS, SIGN_RUN
from .blocks import Source

SUFFIXES = (".txt", ".chant", ".md", ".docx")
MAX_CHARACTERS = 1_000_000  # spaCy's own default
MAX_BYTES = 50_000_000  # a Word file can hold pictures, and a .chant file marks
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "cp949", "gb18030"]
# Binary data, a PDF, rich text, or a word of another alphabet read as accented letters.
_NOT_TEXT = re.compile(r"\0|\A%PDF|\A\{\\rtf|[À-ÿ]{4}")
# These are text too, but their time stamps, commas and tags are not speech.
_OTHER_KINDS = (
    ".srt",
    ".vtt",
    ".csv",
    ".tsv",
    ".html",
    ".htm",
    ".xml",
    ".svg",
    ".ssml",
    ".json",
    ".rtf",
    ".pdf",
)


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


def read(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise ChantError(f"can't read it: {error.strerror}.") from error


def decode(data: bytes, name: str) -> Source:
    """The text in a file's bytes. Its name says what kind of file it is."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _OTHER_KINDS:
        raise ChantError(f"a {suffix} file can't be read. Copy its words into a .txt or .docx file.")
    _check_size(len(data), MAX_BYTES if suffix in (".docx", ".chant") else 4 * MAX_CHARACTERS)
    source = _word_source(data) if suffix == ".docx" else Source(_text(data))
    checked(source.text, marked=is_notation(name))
    if suffix == ".md":
        from .markdown import read_markdown

        source = read_markdown(source.text)
        checked(source.text)
    return source


def _text(data: bytes) -> str:
    # Shift-JIS with full-width letters or curly quotes, and no Japanese, is what the library finds no match for.
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, no_match_encoding="cp932")
    with suppress(UnicodeError):
        text = data.decode(found["encoding"] or "utf-8").removeprefix("\ufeff")
        if not _NOT_TEXT.search(text):
            return text
    raise ChantError("this isn't a text file that can be read. Save it as UTF-8 (.txt) or as .docx.")


def _word_source(data: bytes) -> Source:
    from .word import read_word

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(sum(entry.file_size for entry in archive.infolist()), 4 * MAX_BYTES)
        return read_word(data)
    except ChantError:
        raise
    except Exception as error:  # the archive, its compression and its XML can each be damaged in any way
        raise ChantError("this isn't a Word file that can be read. Save it again as .docx.") from error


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
