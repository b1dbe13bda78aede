"""A recording for the page, which falls back on the click track and says why."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from ..audio import Recording, say
from ..errors import ChantError
from ..render.schema import View
from .schema import MAX_SECONDS, Sound


def record(view: View, sound: Sound, voices: str | Path | None) -> Recording:
    return say(view, voices=voices, max_seconds=MAX_SECONDS, **sound.model_dump())


def playable(view: View, sound: Sound, voices: str | Path | None) -> dict[str, Any]:
    notice = None
    try:
        recording = record(view, sound, voices)
    except ChantError as error:
        if not sound.voice or view["style"] != "chant":
            raise
        # If the voice was not at fault, this fails in the same way.
        recording, notice = (
            record(view, sound.model_copy(update={"voice": False, "click": True}), None),
            error,
        )
    return {
        "wav": b64encode(recording.wav).decode(),
        "seconds": recording.seconds,
        "timeline": recording.timeline,
        "beats": recording.beats,
        "notice": notice and f"You hear only the clicks, with no voice. {notice}",
    }
