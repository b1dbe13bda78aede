"""A recording for the page, which falls back on the click track and says why."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from ..audio import contents, say
from ..errors import ChantError
from ..render.options import check_options
from ..render.schema import View
from .parts import Part, part_at
from .schema import MAX_SECONDS, Download, Playing
from .wording import worded


def sound_file(view: View, asked: Download, suffix: str, voices: str | Path | None) -> bytes:
    check_options(asked.options, view["style"])  # before the slow part
    return contents(say(view, voices=voices, **asked.sound.model_dump()), view, suffix, asked.options)


def playable(view: View, asked: Playing, voices: str | Path | None, language: str | None) -> dict[str, Any]:
    view, origin, following = Part(view, 0, None) if asked.start is None else part_at(view, asked.start)
    sound, notice = asked.sound, None
    try:
        recording = say(view, voices=voices, max_seconds=MAX_SECONDS, **sound.model_dump())
    except ChantError as error:
        if not sound.voice or view["style"] != "chant":
            raise
        # If the voice was not at fault, this fails in the same way.
        clicks = sound.model_copy(update={"voice": False, "click": True})
        recording = say(view, max_seconds=MAX_SECONDS, **clicks.model_dump())
        notice = worded(f"You hear only the clicks, with no voice. {error}", language)
    return {
        "wav": b64encode(recording.wav).decode(),
        "seconds": recording.seconds,
        "timeline": [{**moment, "word": moment["word"] + origin} for moment in recording.timeline],
        "beats": recording.beats,
        "notice": notice,
        "next": following,
    }
