"""Listen to a learner, and compare what she said with the marks. Nothing leaves the machine."""

from importlib.util import find_spec
from os import PathLike
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from ..audio.recording import Recording
from ..errors import ChantError
from ..messages import messages
from ..render.schema import Style, View
from ..render.view import view_of
from .refusal import Refusal
from .schema import Report
from .slashes import Slashes, slashes_of

__all__ = ["Refusal", "Report", "Slashes", "check_extra", "listen", "slashes_of"]

EXTRA = ("pocketsphinx", "swift_f0", "soundfile", "scipy")
STYLE_SHEET = Path(__file__).with_name("listening.css")


def listen(
    doc: Doc | View,
    recording: str | PathLike[str] | bytes | tuple[np.ndarray, int] | Recording,
    style: Style = "reading",
    language: str = "en",
    slashes: Slashes | None = None,
) -> Report:
    """Judge a recording of a marked Doc, or of a view, which has its own style.

    recording: a file or its bytes, `(samples, sample_rate)`, or what `say` returned.
        One that can't be judged raises `Refusal`.
    language: "en" or "ja", for the comments and the refusals.
    slashes: `slashes_of(doc)`. Without them, a view's are worked out from its text alone, with no pins.
    """
    check_extra()
    from .hearing import hear
    from .reporting import chant_report, reading_report
    from .samples import samples_of

    messages(language)  # a wrong language fails before the work
    if not isinstance(doc, Doc | dict):
        raise ChantError(f"listen takes a marked Doc, not a {type(doc).__name__}. Call listen(nlp(text), …).")
    view = view_of(doc, style) if isinstance(doc, Doc) else doc
    try:
        hearing = hear(view, samples_of(recording))
    except Refusal as refusal:
        raise Refusal(refusal.reason, refusal.values, language) from refusal.__cause__
    if view["style"] == "chant":
        return chant_report(view, hearing, language)
    slashes = slashes or slashes_of(doc if isinstance(doc, Doc) else view["text"])
    return reading_report(view, hearing, slashes, language)


def check_extra() -> None:
    if not all(map(find_spec, EXTRA)):
        raise ChantError('Listening needs the listen extra: pip install "spacy-chant[listen]".')
