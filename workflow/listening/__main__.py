"""The steps of project.yml that deal with listening."""

import re
import shelve
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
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

from . import beat_trials, fitting, pause_trials, refusal_trials, tune_trials
from .archive import unpack_learners
from .attempts import Attempt, Memory, judged, share
from .clips import Clip, learners, natives
from .cost import long_reading

EDITED = 150  # the most learners' clips that each kind of fault is put into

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
    found = {}
    with _memory(cache) as memory:
        for name, trial in _trials(speech, corpora, held_out, memory).items():
            if re.search(only, name):
                found[name] = trial()
                print(name, found[name], flush=True)
    write_whole(metrics, srsly.json_dumps(found, indent=2).encode(), make_folders=True)


def _trials(speech: Path, corpora: Path, held_out: bool, memory: Memory) -> dict[str, Callable[[], Any]]:
    trials: dict[str, Callable[[], Any]] = {}
    for group, read in (("natives", natives), ("learners", learners)):
        clips = [clip for clip in read(speech) if clip.held_out == held_out]
        trials |= {f"{group}: {name}": trial for name, trial in _on_clips(clips, memory).items()}
    chants = corpora / "chants" / ("test" if held_out else "train")
    trials["chants"] = lambda: beat_trials.moved_beats(beat_trials.chants(chants, 4), memory)
    trials["cost"] = lambda: long_reading(natives(speech))
    return trials


def _on_clips(clips: list[Clip], memory: Memory) -> dict[str, Callable[[], Any]]:
    readings = lru_cache(lambda: judged(clips, memory))

    def some() -> list[Attempt]:
        return readings()[:: max(len(readings()) // EDITED, 1)]

    trials: dict[str, Callable[[], Any]] = {
        "judged": lambda: share([True] * len(readings()) + [False] * (len(clips) - len(readings()))),
        "corrected": lambda: share([reading.report["comments"] for reading in readings()]),
        "wrong texts": lambda: refusal_trials.wrong_texts(clips, memory),
        "passages": lambda: refusal_trials.passages(clips, memory),
        "early stops": lambda: refusal_trials.early_stops(some(), memory),
        "spliced pauses": lambda: pause_trials.spliced_pauses(some(), memory),
        "natural pauses": lambda: pause_trials.natural_pauses(readings()),
        "missed pauses": lambda: pause_trials.missed_pauses(some(), memory),
        "resynthesised tunes": lambda: tune_trials.resynthesised_tunes(some(), memory),
        "natural tunes": lambda: tune_trials.natural_tunes(readings()),
        "emphasis": lambda: tune_trials.emphasis(some(), memory),
    }
    return trials | ({"slow": lambda: pause_trials.slow_readings(readings())} if clips[0].fluency else {})


if __name__ == "__main__":
    with exiting_on_error():
        app()
