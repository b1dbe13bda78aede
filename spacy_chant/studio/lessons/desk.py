"""Opening and saving lessons, so that no version ever replaces one that its writer has not seen."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ...files import is_read_only
from ..schema import Draft
from . import names
from .schema import LessonRecord, Saving, Work
from .shelf import Shelf


class Receipt(NamedTuple):
    name: str
    revision: str
    serial: int
    copied: bool  # the lesson had changed elsewhere, so this was saved beside it


class Desk:
    def __init__(
        self, folder: Path, to_file: Callable[[Draft], str], from_file: Callable[[bytes, str], Draft]
    ) -> None:
        self.shelf = Shelf(folder)
        self.bin = Shelf(self.shelf.private / "deleted")
        self._to_file, self._from_file = to_file, from_file
        # A tab that is reloaded while it saves never hears the answer, and sends the same again.
        self._receipts: dict[str, Receipt] = {}

    def open(self, name: str) -> dict[str, Any]:
        file = self.shelf.file(name)
        data, kept = self.shelf.read(file)
        record = _parsed(kept) or self._stray_record(data)
        if record and record.checksum == _checksum(data):
            work, edited = record.work, False
        else:  # the file has the last word, and what the page had is one Undo away
            draft = self._from_file(data, file.name) if data.strip() else Draft(text="")
            work, edited = Work(draft=draft), record is not None
            if record:
                work.past, work.settings = [*record.work.past, record.work.draft], record.work.settings
        shown = work.model_dump(exclude_unset=True)
        return {"name": name, "revision": _checksum(data + kept), "work": shown, "edited": edited}

    def save(self, saving: Saving) -> Receipt:
        last = self._receipts.get(saving.writer)
        if last and saving.serial <= last.serial:
            return last
        name, revision = last[:2] if last else (saving.name, saving.revision)
        files = self.shelf.files()
        old = files.get(name or "")
        data, kept = self.shelf.read(old) if old else (b"", b"")
        is_own = old is not None and _checksum(data + kept) == revision and not is_read_only(old)
        # `train` refuses an empty file, so an emptied lesson's keeps its last text.
        if saving.work.draft.text.strip() or not is_own:
            data = self._to_file(saving.work.draft).encode()
        record = LessonRecord(checksum=_checksum(data), work=saving.work)
        kept = record.model_dump_json(exclude_unset=True).encode()

        wish = saving.title or name or ""
        twin = files.get(names.tidied(wish))
        if old and is_own:
            self._write(old, data, kept)
            name = old.stem
            if saving.title:
                name = names.unique(wish, files.keys() - {name})
                self.shelf.move(old, self.shelf, name)
        elif twin and self.shelf.read(twin) == (data, kept):
            name = twin.stem
        else:
            name = self._add(wish, data, kept)
        copied = old is not None and not is_own and name != old.stem
        self._receipts[saving.writer] = Receipt(name, _checksum(data + kept), saving.serial, copied)
        return self._receipts[saving.writer]

    def rename(self, name: str, to: str) -> str:
        to = names.checked(to, self.shelf.files().keys() - {name})
        self.shelf.move(self.shelf.file(name), self.shelf, to)
        return to

    def copy(self, name: str) -> str:
        return self._add(name, *self.shelf.read(self.shelf.file(name)))

    def delete(self, name: str) -> str:
        """Gives its name in the bin, which is never emptied."""
        return _transfer(name, self.shelf, self.bin)

    def restore(self, name: str) -> str:
        return _transfer(name, self.bin, self.shelf)

    def _add(self, wish: str, data: bytes, kept: bytes) -> str:
        name = names.unique(wish, [path.stem for path in self.shelf.folder.glob("*")])
        self._write(self.shelf.folder / f"{name}.chant", data, kept)
        return name

    def _write(self, file: Path, data: bytes, kept: bytes) -> None:
        # The file goes first, as it is the one that another program may be holding open.
        self.shelf.write({file: data, self.shelf.record_of(file): kept})

    def _stray_record(self, data: bytes) -> LessonRecord | None:
        records = (_parsed(path.read_bytes()) for path in self.shelf.stray_records())
        return next((each for each in records if each and each.checksum == _checksum(data)), None)


def _transfer(name: str, source: Shelf, target: Shelf) -> str:
    new_name = names.unique(name, target.files())
    source.move(source.file(name), target, new_name)
    return new_name


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def _parsed(kept: bytes) -> LessonRecord | None:
    try:
        return LessonRecord.model_validate_json(kept)
    except ValidationError:
        return None
