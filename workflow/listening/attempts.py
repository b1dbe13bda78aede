"""`listen` in two steps, so that the slow one can be kept from one measurement to the next."""

import json
from collections.abc import MutableMapping
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from spacy_chant.listening import Refusal, Report, Slashes, slashes_of
from spacy_chant.listening.hearing import Hearing, hear
from spacy_chant.listening.reporting import reading_report
from spacy_chant.render.schema import View
from spacy_chant.render.view import view_of

from .clips import Clip, pipeline

Memory = MutableMapping[str, Hearing | Refusal]


class Attempt(NamedTuple):
    """A reading that was judged."""

    clip: Clip
    view: View
    slashes: Slashes
    hearing: Hearing

    @property
    def report(self) -> Report:
        return reading_report(self.view, self.hearing, self.slashes, "en")

    def corrected(self, kind: str) -> set[int | None]:
        """The words that got such a comment."""
        return {comment["word"] for comment in self.report["comments"] if comment["kind"] == kind}


def heard(view: View, samples: np.ndarray, memory: Memory) -> Hearing | Refusal:
    key = sha256(json.dumps(view).encode() + samples.tobytes()).hexdigest()
    if key not in memory:
        try:
            memory[key] = hear(view, samples)
        except Refusal as refusal:
            memory[key] = refusal
    return memory[key]


def attempt(clip: Clip, memory: Memory, samples: np.ndarray | None = None, text: str = "") -> Attempt | None:
    """The clip, or the clip with another sound or text. None if it is refused."""
    doc = pipeline()(text or clip.text)
    view = view_of(doc, "reading")
    hearing = heard(view, clip.samples if samples is None else samples, memory)
    return None if isinstance(hearing, Refusal) else Attempt(clip, view, slashes_of(doc), hearing)


def judged(clips: list[Clip], memory: Memory) -> list[Attempt]:
    return [found for clip in clips if (found := attempt(clip, memory))]


def share(outcomes: list) -> str:
    """As it is printed: "0.950 (19/20)"."""
    hits = sum(map(bool, outcomes))
    return f"{hits / max(len(outcomes), 1):.3f} ({hits}/{len(outcomes)})"
