"""`spacy-chant train`, `evaluate` and `import-score`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from .shared_options import ForceOption, ModelOption

MarkedFiles = Annotated[
    list[Path],
    Argument(help="Files or folders in the notation, as word/S, or with asterisks above the words."),
]


def train(
    files: MarkedFiles,
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="The folder to save the model in.")],
    force: ForceOption = False,
    model: ModelOption = None,
) -> None:
    """Adapt the model to your own marks."""
    from spacy_chant.pipeline.loading import load
    from spacy_chant.training.adapting import adapt_pipeline, check_destination, save_whole
    from spacy_chant.training.corpus import read_corpus

    nlp = load(model)
    check_destination(nlp, output, files, force)
    for line in adapt_pipeline(nlp, read_corpus(nlp, files)):
        echo(line, err=True)
    save_whole(nlp, output)
    echo(f"Saved. Use it with --model {output}", err=True)


def evaluate(
    files: MarkedFiles,
    model: ModelOption = None,
    errors: Annotated[bool, Option(help="Show each wrong word in its line.")] = True,
) -> None:
    """Score the model against your own marks."""
    from spacy_chant.pipeline.loading import load
    from spacy_chant.training.corpus import read_corpus
    from spacy_chant.training.review import review

    from .outputs import show

    nlp = load(model)
    for line in review(nlp, read_corpus(nlp, files), errors):
        show(f"{line}\n".encode("utf-8", "replace"))


def import_score(
    score: Annotated[Path, Argument(help="A MusicXML score with lyrics: .musicxml, .xml or .mxl.")],
    output: Annotated[Path | None, Option("-o", "--output", help="The .chant file to write.")] = None,
    force: ForceOption = False,
    beat: Annotated[float | None, Option(help="The beat in quarter notes. [default: by the metre]")] = None,
) -> None:
    """Turn a song's score into the notation."""
    from spacy_chant.training import scores

    from .outputs import Writer

    Writer([score], force).write(output, scores.import_score(score, beat=beat).encode())
