"""`spacy-chant mark`."""

import os
import shutil
import sys
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from .shared_options import (
    BeatsOption,
    FillOption,
    ForceOption,
    LanguageOption,
    ModelOption,
    PaceOption,
    QuickOption,
    SayOption,
    StyleChoice,
    StyleOption,
    TextOption,
)


class FormatChoice(str, Enum):
    text = "text"
    marked = "marked"
    json = "json"
    csv = "csv"
    html = "html"
    svg = "svg"
    ssml = "ssml"
    docx = "docx"


def mark(
    files: Annotated[
        list[Path] | None,
        Argument(help=".txt, .chant, .md or .docx files, folders, or - for standard input."),
    ] = None,
    text: TextOption = None,
    fill: FillOption = False,
    style: StyleOption = StyleChoice.chant,
    format: Annotated[
        FormatChoice | None, Option(help="[default: by the suffix of -o, or else text]")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A file, or a folder for one file each.")
    ] = None,
    force: ForceOption = False,
    beats: BeatsOption = None,
    pace: PaceOption = None,
    quick: QuickOption = False,
    say: SayOption = None,
    model: ModelOption = None,
    layout: Annotated[
        str | None, Option(help="plain or projector. With a key: worksheet, circles, sort, pauses or arrows.")
    ] = None,
    marks: Annotated[
        str | None, Option(help="Chant: dots, asterisks. Reading: bubbles, grid. Both: bold, capitals.")
    ] = None,
    tones: Annotated[
        bool | None, Option(help="Arrows on the nuclei. [default: in readings]", show_default=False)
    ] = None,
    pitch: Annotated[bool, Option("--pitch", help="A pitch line over a reading.")] = False,
    ipa: Annotated[bool, Option("--ipa", help="Each word's sounds under it.")] = False,
    links: Annotated[bool, Option("--links", help="Ties between words that run together.")] = False,
    language: LanguageOption = "en",
    paper: Annotated[str | None, Option(help="A4 or Letter.")] = None,
    size: Annotated[float | None, Option(help="The type size in points.")] = None,
    color: Annotated[str | None, Option(help="The colour of the marks, such as #1d5fa8.")] = None,
    title: Annotated[str | None, Option(help="A heading for the page.")] = None,
    flag: Annotated[bool, Option("--flag", help="Flag doubtful words and guessed pronunciations.")] = False,
    bpm: Annotated[float | None, Option(help="Give JSON the time of each beat at this tempo.")] = None,
    voice: Annotated[str | None, Option(help="The voice that SSML names, which Azure needs.")] = None,
    n_process: Annotated[int, Option(min=1, max=256, help="How many files to mark at once.")] = 1,
) -> None:
    """Mark the beats of a chant, or the pauses and stresses of any text."""
    from .batch import run_batch
    from .inputs import Marker

    on_terminal = output is None and sys.stdout.isatty()
    options: dict[str, Any] = {
        "layout": layout,
        "marks": marks,
        "tones": tones,
        "pitch": pitch,
        "ipa": ipa,
        "links": links,
        "language": language,
        "paper": paper,
        "size": size,
        "mark_color": color,
        "title": title,
        "flag_doubtful": flag,
        "flag_guessed": flag,
        "tempo": bpm,
        "voice": voice,
        "ansi": on_terminal and not os.environ.get("NO_COLOR"),
        "width": max(shutil.get_terminal_size().columns, 20) if on_terminal else None,
    }
    marker = Marker(
        style.value, fill, say or (), model, pace.value if pace else None, beats, quick, bool(tones)
    )
    if not run_batch(
        files or [], text, marker, format.value if format else None, options, output, force, n_process
    ):
        raise Exit(1)
