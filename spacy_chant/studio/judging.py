"""A learner's recording, judged for the page. It is never written to the disk."""

from typing import Any

from ..listening import Slashes, listen
from ..render.schema import View


def judged(view: View, slashes: Slashes | None, recording: bytes, language: str) -> dict[str, Any]:
    report = listen(view, recording, language=language, slashes=slashes)
    from ..listening.pages import labelled, remarks  # these need the extra, which `listen` has checked
    from ..listening.picture import picture

    return {
        "report": report,
        "remarks": remarks(report, language),
        "figures": dict(labelled(view, report, language)),
        "picture": picture(view, report, language),
    }
