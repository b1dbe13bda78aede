"""All that the routes ask of the pipeline, one request at a time."""

import threading
from typing import Any

from spacy.language import Language

from ..errors import ChantError
from ..listening import Slashes, slashes_of
from ..marks import sign_text
from ..marks.kinds import Style
from ..marks.to_notation import to_marked
from ..render.schema import View
from ..render.view import view_of
from .corrections import with_corrections
from .drafts import open_file
from .marking import mark, styles_used
from .schema import Draft, Drawing

_TONED: Style = "reading"  # a chant takes its arrows and its tunes from this style


class SharedPipeline:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._lock = threading.Lock()  # spaCy's vocabulary grows as it reads, and isn't made for threads

    def answer(self, draft: Drawing) -> dict[str, Any]:
        with self._lock:
            doc, chants, unused, unused_say = mark(
                self._nlp, draft, [_TONED] if draft.options.get("tones") else []
            )
            return {
                "view": view_of(doc, draft.style),
                "marked": to_marked(doc, draft.style),
                "chants": chants,
                "unused": [{"pin": age, "reason": reason} for age, reason in sorted(unused.items())],
                "unused_say": unused_say,
            }

    def view(self, draft: Draft) -> View:
        with self._lock:
            return view_of(mark(self._nlp, draft, [_TONED]).doc, draft.style)

    def to_listen_for(self, draft: Draft) -> tuple[View, Slashes | None]:
        with self._lock:
            doc = mark(self._nlp, draft).doc
            return view_of(doc, draft.style), slashes_of(doc) if draft.style == "reading" else None

    def notation(self, draft: Draft) -> str:
        with self._lock:
            return to_marked(mark(self._nlp, draft, styles_used(draft)).doc, "all")

    def lesson_file(self, draft: Draft) -> str:
        """A text that can't be marked, as it is too long, must still be kept."""
        try:
            return self.notation(draft)
        except ChantError:
            return sign_text.write(draft.text, [], None)

    def opened(self, data: bytes, name: str, as_written: bool = False) -> Draft:
        with self._lock:
            draft = open_file(self._nlp, data, name)
            return draft if as_written else with_corrections(self._nlp, draft)
