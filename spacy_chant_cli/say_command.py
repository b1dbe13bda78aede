"""`spacy-chant say`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from .shared_options import (
    BeatsOption,
    FillOption,
    ForceOption,
    LanguageOption,
    ModelOption,
    PaceOption,
    SayOption,
    StyleChoice,
    StyleOption,
    TextOption,
    VoicesOption,
)


class SoundChoice(str, Enum):
    wav = "wav"
    mp3 = "mp3"
    html = "html"


def say(
    output: Annotated[
        Path,
        Option(
            "-o", "--output", help="A .wav or .mp3 file, a take-home .html page, or a folder for one each."
        ),
    ],
    files: Annotated[
        list[Path] | None,
        Argument(help=".txt, .chant, .md or .docx files, folders, or - for standard input."),
    ] = None,
    format: Annotated[SoundChoice, Option(help="Of the files in a folder.")] = SoundChoice.wav,
    force: ForceOption = False,
    text: TextOption = None,
    fill: FillOption = False,
    style: StyleOption = StyleChoice.chant,
    bpm: Annotated[float, Option(help="Beats a minute, from 60 to 140.")] = 96,
    click: Annotated[bool, Option(help="The click track.")] = True,
    voice: Annotated[bool, Option(help="With no voice, nothing is downloaded.")] = True,
    count_in: Annotated[bool, Option(help="A bar of clicks first.")] = True,
    echo: Annotated[
        bool, Option("--echo", help="Leave room for the class to repeat each line or phrase.")
    ] = False,
    beats: BeatsOption = None,
    pace: PaceOption = None,
    say: SayOption = None,
    language: LanguageOption = "en",
    voices: VoicesOption = None,
    model: ModelOption = None,
) -> None:
    """Speak a chant on its beat, or read a text with its pauses, stresses and tunes."""
    from spacy_chant import audio
    from spacy_chant.errors import ChantError, naming
    from spacy_chant.render.options import check_options
    from spacy_chant.render.view import view_of

    from .inputs import Input, Marker, gather
    from .jobs import is_folder, write_each
    from .outputs import Writer

    inputs = gather(files or [], text)
    to_folder = is_folder(output, files or [], inputs)
    if len(inputs) > 1 and not to_folder:
        raise ChantError(
            f"Each text gets a file of its own, so give -o a folder, such as {output.with_suffix('')}."
        )
    suffix = f".{format.value}" if to_folder else audio.suffix_of(output)
    options = {"language": language}
    check_options(options, style.value)
    writer = Writer([source.path for source in inputs], force)
    if not to_folder:
        writer.check(output)
    marker = Marker(style.value, fill, say or (), model, pace.value if pace else None, beats, tones=voice)
    marker.check_say(inputs)

    def spoken(source: Input) -> bytes:
        view = view_of(marker(source), style.value)
        with naming(source.label):
            recording = audio.say(view, None, style.value, bpm, click, voice, count_in, echo, voices)
        return audio.contents(recording, view, suffix, options)

    if not to_folder:
        writer.write(output, spoken(inputs[0]))
    elif not write_each(spoken, inputs, output, suffix, writer, writer.check):
        raise Exit(1)
