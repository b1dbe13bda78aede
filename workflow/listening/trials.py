"""Every measurement of the listener, by name. They need Praat."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from . import beat_trials, pause_trials, refusal_trials, tune_trials
from .attempts import Attempt, Memory, judged, share
from .clips import Clip, learners, natives
from .cost import long_reading

EDITED = 150  # the most learners' clips that each kind of fault is put into


def all_trials(speech: Path, corpora: Path, held_out: bool, memory: Memory) -> dict[str, Callable[[], Any]]:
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
