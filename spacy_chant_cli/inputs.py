"""From a command's inputs to marked Docs."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_chant import sources
from spacy_chant.errors import ChantError, naming
from spacy_chant.marks.comments import check_used, uses
from spacy_chant.marks.sign_text import Sign
from spacy_chant.pipeline.filling import from_signs
from spacy_chant.pipeline.loading import load, only_style
from spacy_chant.sources.blocks import Source
from spacy_chant.text.analysis import analyse


class Input(NamedTuple):
    label: str  # for messages
    name: Path  # for its output file
    path: Path
    text: str | None = None  # if it is known already


class Marker(NamedTuple):
    """How to mark. It is small enough to send to other processes."""

    style: str
    fill: bool
    say: Sequence[str]
    model: Path | None
    pace: str | None
    beats: int | None
    quick: bool = False
    tones: bool = False  # a chant needs them too

    def __call__(self, source: Input) -> Doc:
        is_marked = self.fill or sources.is_notation(source.name)
        with naming(source.label):
            fill = (self.fill or "unmarked") if is_marked else True
            return from_signs(self._nlp, *self._parsed(source), fill, self.say)

    def check_say(self, inputs: Sequence[Input]) -> None:
        """Each correction must be for a word of some input. An input that can't be read is reported later."""
        used: set[str] = set()
        for source in inputs:
            if used.issuperset(self.say):
                break
            try:
                text = self._parsed(source)[0]
            except ChantError:
                return
            used.update(uses(analyse([self._nlp.make_doc(text)]), self.say).values())
        check_used(self.say, used)

    @property
    def _nlp(self) -> Language:
        return _pipeline(self.model, self.pace, self.beats, self.quick, None if self.tones else self.style)

    def _parsed(self, source: Input) -> tuple[str, list[Sign]]:
        is_marked = self.fill or sources.is_notation(source.name)
        found = sources.read(source.path) if source.text is None else Source(source.text)
        sources.checked(found.text, is_marked)
        return found.parsed(is_marked)


@cache
def _pipeline(
    model: Path | None, pace: str | None, beats: int | None, quick: bool, style: str | None
) -> Language:
    nlp = load(model, pace=pace, beats=beats, encoder=False if quick else None)
    nlp.select_pipes(disable=only_style(nlp, style) if style else [])
    return nlp


def gather(files: list[Path], text: str | None) -> list[Input]:
    if text is not None:
        if files:
            raise ChantError("Give either files or --text, not both.")
        return [Input("--text", Path("text"), Path(), text)]
    if not files and sys.stdin.isatty():
        raise ChantError('Give a file or a folder, or --text "Red, yellow, green", or - for standard input.')
    inputs = []
    for path, name in sources.find_files(files or [Path("-")]):
        if str(path) == "-":
            with naming("standard input"):
                text = sources.decode(sys.stdin.buffer.read(sources.MAX_BYTES + 1), "").text
            inputs.append(Input("standard input", Path("input"), path, text))
        else:
            inputs.append(Input(str(path), name, path))
    return inputs
