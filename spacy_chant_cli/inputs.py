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
from spacy_chant.pipeline.filling import from_marked, from_signs
from spacy_chant.pipeline.loading import load, only_style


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

    def __call__(self, source: Input) -> Doc:
        nlp = _pipeline(self.model, self.pace, self.beats, self.quick, self.style)
        with naming(source.label):
            text = (
                sources.read(source.path) if source.text is None else sources.checked(source.text, self.fill)
            )
            if self.fill or sources.is_notation(source.name):
                return from_marked(
                    nlp, sources.checked(text, marked=True), self.fill or "unmarked", say=self.say
                )
            return from_signs(nlp, text, [], True, self.say)


@cache
def _pipeline(model: Path | None, pace: str | None, beats: int | None, quick: bool, style: str) -> Language:
    nlp = load(model, pace=pace, beats=beats, encoder=False if quick else None)
    nlp.select_pipes(disable=only_style(nlp, style))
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
                text = sources.decode(sys.stdin.buffer.read(sources.MAX_BYTES + 1), "")
            inputs.append(Input("standard input", Path("input"), path, text))
        else:
            inputs.append(Input(str(path), name, path))
    return inputs
