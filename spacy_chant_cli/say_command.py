"""`spacy-chant say`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .shared_options import (
    BeatsOption,
    FillOption,
    ForceOption,
    ModelOption,
    PaceOption,
    SayOption,
    StyleChoice,
    StyleOption,
    TextOption,
    VoicesOption,
)


def say(
    output: Annotated[Path, Option("-o", "--output", help="The WAV file to write.")],
    file: Annotated[
        Path | None, Argument(help="A .txt, .chant, .md or .docx file, or - for standard input.")
    ] = None,
    force: ForceOption = False,
    text: TextOption = None,
    fill: FillOption = False,
    style: StyleOption = StyleChoice.chant,
    bpm: Annotated[float, Option(help="Beats a minute, from 60 to 140.")] = 96,
    click: Annotated[bool, Option(help="The click track.")] = True,
    voice: Annotated[bool, Option(help="With no voice, nothing is downloaded.")] = True,
    count_in: Annotated[bool, Option(help="A bar of clicks first.")] = True,
    echo: Annotated[bool, Option("--echo", help="Leave room for the class to repeat each line.")] = False,
    beats: BeatsOption = None,
    pace: PaceOption = None,
    say: SayOption = None,
    voices: VoicesOption = None,
    model: ModelOption = None,
) -> None:
    """Speak a chant on its beat, or read a text with its pauses and stresses."""
    from spacy_chant import audio
    from spacy_chant.errors import ChantError

    from .inputs import Marker, gather
    from .outputs import Writer, record

    inputs = gather([file] if file else [], text)
    if len(inputs) > 1:
        raise ChantError(f"say speaks one file at a time, and {file} is a folder.")
    Writer([inputs[0].path], force).check(output)
    marker = Marker(style.value, fill, say or (), model, pace.value if pace else None, beats)
    marker.check_say(inputs)
    doc = marker(inputs[0])
    audio.say(doc, output, style.value, bpm, click, voice, count_in, echo, voices)
    record(output)
