"""The steps of project.yml that deal with listening."""

import re
import shelve
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import srsly
import typer

from spacy_chant.crf import store
from spacy_chant.errors import exiting_on_error
from spacy_chant.files import write_whole
from spacy_chant.listening.pauses import junctures
from spacy_chant.listening.scores import sentence_features

from . import fitting
from .archive import unpack_learners
from .attempts import Attempt, Memory, judged
from .clips import learners

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def _memory(cache: Path | None) -> Iterator[Memory]:
    with shelve.open(str(cache)) if cache else shelve.Shelf[Any]({}) as memory:
        yield memory


def _features(readings: list[Attempt]) -> np.ndarray:
    rows = (sentence_features(each.hearing, junctures(each.hearing, each.slashes))[0] for each in readings)
    return np.array([row.mean(axis=0) for row in rows])


@app.command()
def unpack(speech: Path) -> None:
    """Turn the learners' archive into learners.tsv and a folder of clips."""
    if not (speech / "learners.tsv").is_file():
        unpack_learners(speech / "speechocean762.tar.gz", speech)


@app.command()
def train(speech: Path, model: Path, metrics: Path, cache: Path | None = None) -> None:
    """Train the scores on all the learners, after testing the recipe by folds and on the held-out speakers.

    --cache names a file to keep alignments in. Delete it when the aligner changes.
    """
    with _memory(cache) as memory:
        readings = judged(learners(speech), memory)
    clips, features = [reading.clip for reading in readings], _features(readings)
    targets, apart = fitting.marks_given(clips).mean(axis=2), np.array([clip.held_out for clip in clips])
    unheard = fitting.train(features[~apart], targets[~apart])(features[apart])
    found = {
        "folds": fitting.agreement(clips, fitting.by_folds(clips, features)),
        "held out": fitting.agreement([clip for clip in clips if clip.held_out], unheard),
    }
    write_whole(
        model, store.dumps("listening", fitting.train(features, targets).to_dict()), make_folders=True
    )
    write_whole(metrics, srsly.json_dumps(found, indent=2).encode(), make_folders=True)
    print(*found.items(), sep="\n")


@app.command()
def measure(
    speech: Path,
    corpora: Path,
    metrics: Path,
    held_out: bool = True,
    only: str = "",
    cache: Path | None = None,
) -> None:
    """Measure the refusals, each kind of comment, and the cost. Choose thresholds with --no-held-out."""
    from .trials import all_trials

    found = {}
    with _memory(cache) as memory:
        for name, trial in all_trials(speech, corpora, held_out, memory).items():
            if re.search(only, name):
                found[name] = trial()
                print(name, found[name], flush=True)
    write_whole(metrics, srsly.json_dumps(found, indent=2).encode(), make_folders=True)


if __name__ == "__main__":
    with exiting_on_error():
        app()
