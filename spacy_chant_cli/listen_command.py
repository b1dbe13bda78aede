"""`spacy-chant listen`."""

import json
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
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
)

if TYPE_CHECKING:
    from spacy_chant.listening.pages import Pupil
    from spacy_chant.render.schema import View

# A folder's files of the last kinds can't be read. They are listed so that no pupil is passed over in silence.
SOUNDS = (".wav", ".mp3", ".flac", ".ogg", ".opus", ".aiff", ".aif", ".m4a", ".mp4", ".aac", ".webm", ".wma")
TABLE, INDEX, PAGES = Path("class.csv"), Path("index.html"), Path("pupils")


class LanguageChoice(str, Enum):
    en = "en"
    ja = "ja"


def listen(
    text_file: Annotated[Path, Argument(help="The text that was read: a .txt, .chant, .md or .docx file.")],
    recordings: Annotated[list[Path], Argument(help="WAV, MP3, FLAC or Ogg files, or folders of them.")],
    output: Annotated[
        Path | None,
        Option("-o", "--output", help="A folder for the class, or a .csv, .json or .html file."),
    ] = None,
    force: ForceOption = False,
    style: StyleOption = StyleChoice.reading,
    language: Annotated[LanguageChoice, Option(help="Of the comments.")] = LanguageChoice.en,
    fill: FillOption = False,
    beats: BeatsOption = None,
    pace: PaceOption = None,
    say: SayOption = None,
    model: ModelOption = None,
) -> None:
    """Compare recordings with a text's marks, and say what to practise."""
    from spacy_chant import listening, sources
    from spacy_chant.errors import ChantError
    from spacy_chant.render.view import view_of

    listening.check_extra()
    from spacy_chant.listening.hearing import words_to_say
    from spacy_chant.listening.pages import Pupil

    from .inputs import Input, Marker, gather
    from .jobs import each_done, output_paths
    from .outputs import Writer

    if text_file.is_dir() or text_file.suffix.lower() in SOUNDS:
        raise ChantError(f"{text_file} isn't a text file. Name the text first, and then the recordings.")
    found = [Input(str(path), name, path) for path, name in sources.find_files(recordings, SOUNDS)]
    if output and output.suffix.lower() == ".html" and len(found) > 1:
        raise ChantError("An .html file holds one pupil's page. For a class, give -o a folder.")
    texts = gather([text_file], None)
    marker = Marker(style.value, fill, say or (), model, pace.value if pace else None, beats)
    marker.check_say(texts)
    doc = marker(texts[0])
    view, slashes = view_of(doc, style.value), listening.slashes_of(doc) if style == "reading" else None
    words_to_say(view)  # a text with none fails once, and not for each pupil

    def judge(source: Input) -> Pupil:
        name, page = source.name.with_suffix("").as_posix(), PAGES / source.name
        try:
            return Pupil(
                name, page, listening.listen(view, source.path, view["style"], language.value, slashes)
            )
        except listening.Refusal as refusal:  # a copy, since its traceback holds the whole sound
            return Pupil(name, page, listening.Refusal(*refusal.args))

    jobs = [source._replace(name=page) for page, source in output_paths(found, Path(), ".html").items()]
    done = dict(each_done(judge, jobs, 1))
    writer = Writer([text_file, *(source.path for source in found)], force)
    for path, content in _outputs(view, list(done.values()), output, language.value).items():
        encoding = "utf-8-sig" if path and path.suffix.lower() == ".csv" else "utf-8"  # as Excel needs
        writer.write(path, content.encode(encoding, "replace"), make_folders=True)
    refused = [index for index, pupil in done.items() if isinstance(pupil.result, ChantError)]
    for index in refused:
        typer.echo(f"Error: {jobs[index].label}: {done[index].result}", err=True)
    raise typer.Exit(1 if refused else 0)


def _outputs(
    view: "View", pupils: list["Pupil"], output: Path | None, language: str
) -> dict[Path | None, str]:
    from spacy_chant.listening import pages

    if output is None:
        return {None: pages.summary(view, pupils, language)}
    match "" if output.is_dir() else output.suffix.lower():
        case ".csv":
            return {output: pages.class_csv(view, pupils, language)}
        case ".html":
            return {output: pages.pupil_page(view, pupils[0], language)}
        case ".json":
            rows = [
                {"name": name, **(result if isinstance(result, dict) else {"error": str(result)})}
                for name, _, result in pupils
            ]
            return {output: json.dumps(rows)}
    return {
        **{output / pupil.page: pages.pupil_page(view, pupil, language) for pupil in pupils},
        output / INDEX: pages.class_page(view, pupils, language),
        output / TABLE: pages.class_csv(view, pupils, language),
    }
