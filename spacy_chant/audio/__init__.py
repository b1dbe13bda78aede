"""Speech: a chant on its beat, or a reading with its pauses and stresses."""

from collections.abc import Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..errors import ChantError
from ..files import write_whole
from ..render.schema import Style, View
from ..render.timing import DEFAULT_TEMPO
from ..render.view import view_of
from .default_tones import with_tones
from .performance import perform_chant, perform_reading
from .recording import Moment, Recording
from .script import spoken_lines
from .take_home import take_home_page

__all__ = ["FASTEST", "MAX_SECONDS", "SLOWEST", "Moment", "Recording", "say"]

SLOWEST, FASTEST = 60, 140
MAX_SECONDS = 3600
SUFFIXES = (".wav", ".mp3", ".html")


def say(
    doc: Doc | View,
    path: str | Path | None = None,
    style: Style = "chant",
    bpm: float = DEFAULT_TEMPO,
    click: bool = True,
    voice: bool = True,
    count_in: bool = True,
    echo: bool = False,
    voices: str | Path | None = None,
    max_seconds: float = MAX_SECONDS,
) -> Recording:
    """Say a marked Doc, or a view, which has its own style. Given a `path`, also write a file there.

    The path's suffix chooses WAV, MP3 or a take-home page. `click` and `count_in` shape a chant only.
    `voices` is a folder to use in place of the download.
    """
    if not (isinstance(bpm, Real) and SLOWEST <= float(bpm) <= FASTEST):
        raise ChantError(f"The tempo must be from {SLOWEST} to {FASTEST} beats a minute, not {bpm!r}.")
    suffix = suffix_of(path) if path is not None else ""
    if not isinstance(doc, Doc | dict):
        raise ChantError(f"say takes a marked Doc, not a {type(doc).__name__}. Call say(nlp(text)).")
    view = view_of(with_tones(doc, style) if voice else doc, style) if isinstance(doc, Doc) else doc
    if not spoken_lines(view):
        raise ChantError("There is nothing to say. Give some English words; titles and labels aren't spoken.")
    if view["style"] == "reading":
        if not voice:
            raise ChantError("A reading has no click track. Turn the voice on, or use the chant style.")
        recording = perform_reading(view, bpm, echo, voices, max_seconds)
    else:
        if not (voice or click):
            raise ChantError("With no voice and no click there is nothing to hear. Turn one of them on.")
        recording = perform_chant(view, bpm, click, voice, count_in and click, echo, voices, max_seconds)
    if path is not None:
        write_whole(path, contents(recording, view, suffix))
    return recording


def suffix_of(path: str | Path) -> str:
    suffix = Path(path).suffix.lower() or ".wav"
    if suffix not in SUFFIXES:
        raise ChantError(
            f"Speech is written as WAV, MP3 or HTML. Name the file {Path(path).with_suffix('.wav')}."
        )
    return suffix


def contents(
    recording: Recording, view: View, suffix: str, options: Mapping[str, Any] | None = None
) -> bytes:
    """A file of one of the SUFFIXES. options: how a take-home page draws the marks."""
    if suffix == ".html":
        return take_home_page(view, recording, options).encode()
    return recording.mp3 if suffix == ".mp3" else recording.wav
