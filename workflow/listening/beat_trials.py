"""Our own chants, as they are and with one syllable moved."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from spacy_chant.audio import say
from spacy_chant.listening import Refusal
from spacy_chant.listening.reporting import chant_report
from spacy_chant.listening.samples import samples_of
from spacy_chant.pipeline.filling import from_marked
from spacy_chant.render.schema import View
from spacy_chant.render.view import view_of

from .attempts import Memory, heard, share
from .clips import pipeline
from .edits import with_syllable_moved

SHIFT = 0.15  # seconds
TEMPOS = (80, 96, 110)


def chants(folder: Path, count: int) -> list[View]:
    """So many from each file."""
    blocks = [
        block
        for path in sorted(folder.glob("*.chant"))
        for block in [each for each in path.read_text(encoding="utf-8").split("\n\n") if "*" in each][:count]
    ]
    return [view_of(from_marked(pipeline(), block), "chant") for block in blocks]


def moved_beats(views: list[View], memory: Memory) -> dict[str, str]:
    random, outcomes = np.random.default_rng(0), defaultdict(list)

    def corrections(view: View, samples: np.ndarray) -> list[tuple[str, int | None]]:
        hearing = heard(view, samples, memory)
        if isinstance(hearing, Refusal):
            return [("refused", None)]
        return [(each["kind"], each["word"]) for each in chant_report(view, hearing, "en")["comments"]]

    for number, view in enumerate(views):
        bpm = TEMPOS[number % len(TEMPOS)]
        recording = say(view, bpm=bpm, click=False)
        samples = samples_of(recording)
        untouched = corrections(view, samples)
        outcomes["untouched passes"].append(not untouched)
        outcomes["untouched passes, with clicks"].append(
            not corrections(view, samples_of(say(view, bpm=bpm)))
        )
        outcomes["comments right"] += [False] * len(untouched)
        for kind, shift in (("early_beat", -SHIFT), ("late_beat", SHIFT)):
            word, edges = _beat_to_move(view, recording.timeline, 60 / bpm, random)
            made = corrections(view, with_syllable_moved(samples, edges, shift))
            outcomes[f"{kind} caught"].append((kind, word) in made)
            outcomes["comments right"] += [each == (kind, word) for each in made]
    return {name: share(values) for name, values in sorted(outcomes.items())}


def _beat_to_move(
    view: View, timeline: list, period: float, random: np.random.Generator
) -> tuple[int, list[float]]:
    """Its word, and four times: its onset lies between the middle two, and no other beat between the outer two."""
    words = {
        word["start"]: word
        for stanza in view["stanzas"]
        for line in stanza["lines"]
        for word in line["words"]
    }
    on_beat = [
        moment
        for moment in timeline
        if moment["kind"] == "syllable"
        and words[moment["word"]]["syllables"][moment["index"]]["beat"] is not None
    ]
    moment = on_beat[random.integers(len(on_beat))]
    beat = np.ceil(moment["start"] / period - 0.1) * period
    return moment["word"], [beat - period + 0.06, beat - 0.06, beat + 0.08, beat + period - 0.06]
