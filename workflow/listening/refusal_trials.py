"""Which recordings are judged, and which are refused."""

from collections import Counter

import numpy as np

from spacy_chant.listening import Refusal
from spacy_chant.render.view import view_of

from .attempts import Attempt, Memory, heard, share
from .clips import Clip, pipeline
from .edits import at, room


def _reason(text: str, samples: np.ndarray, memory: Memory) -> str:
    hearing = heard(view_of(pipeline()(text), "reading"), samples, memory)
    return hearing.reason if isinstance(hearing, Refusal) else ""


def wrong_texts(clips: list[Clip], memory: Memory) -> dict[str, str]:
    """Each recording, against another clip's sentence."""
    others = np.random.default_rng(0).permutation(len(clips))
    pairs = [(clip, clips[other].text) for clip, other in zip(clips, others)]
    reasons = [_reason(text, clip.samples, memory) for clip, text in pairs if text != clip.text]
    return {"refused": share(reasons), "reasons": str(dict(Counter(filter(None, reasons))))}


def passages(clips: list[Clip], memory: Memory) -> dict[str, str]:
    """Ten clips of one speaker, end to end, for each speaker."""
    reasons = []
    for speaker in sorted({clip.speaker for clip in clips})[:25]:
        own = [clip for clip in clips if clip.speaker == speaker][:10]
        samples = np.concatenate([clip.samples for clip in own])
        reasons.append(_reason(" ".join(clip.text for clip in own), samples, memory))
    return {"judged": share([not each for each in reasons]), "reasons": str(list(filter(None, reasons)))}


def early_stops(readings: list[Attempt], memory: Memory) -> dict[str, str]:
    """Each recording, cut after half of its words."""
    reasons = []
    for reading in readings:
        words, whole = reading.hearing.words, reading.clip.samples
        samples = np.r_[whole[: at(words[len(words) // 2 - 1].end)], room(whole, 0.5)]
        reasons.append(_reason(reading.clip.text, samples, memory))
    return {"refused": share(reasons), "as stopping early": share([each == "stopped" for each in reasons])}
