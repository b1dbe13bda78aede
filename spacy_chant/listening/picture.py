"""Her pitch, pauses and beats under the marked text, beside the model's: one SVG for each phrase."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..messages import message
from ..render.contour import ARROWS, phrase_contour
from ..render.metrics import ems
from ..render.pieces import harmless, punctuation_end
from ..render.schema import View
from .hearing import HeardWord, words_to_say
from .schema import PITCH_RATE, Report, ReportedBeat, ReportedPhrase, ReportedWord
from .tunes import marked_tone

# Pixels
EM, SPACE, PAUSE_WIDTH, REST_WIDTH = 22, 12, 46, 30
MARK_Y, TEXT_Y, TOP, MIDDLE, BOTTOM = 13, 44, 54, 94, 134
CHANT_BOTTOM = 104
RADII = {1: 2, 2: 4, 3: 6.5, 4: 9}  # of each level's bubble
SEMITONE, SECOND = 3.8, 130


class Slot(NamedTuple):
    """A word's place in its picture."""

    word: HeardWord
    heard: ReportedWord
    shown: str  # with its punctuation
    edges: list[float]  # of its syllables
    right: float  # where its punctuation ends


def picture(view: View, report: Report, language: str = "en") -> str:
    """HTML, for the style sheet `listening.css`. Each `.phrase` has its times and its words' offsets."""
    beats = {(beat["word"], beat["index"]): beat for beat in report["beats"]}
    phrases = groupby(zip(words_to_say(view), report["words"]), lambda pair: pair[0].phrase)
    figures = [
        _figure(list(_slots(view, list(pairs))), phrase, report, beats, language)
        for (_, pairs), phrase in zip(phrases, report["phrases"])
    ]
    keys = ["model", "you"] + ["pause", "extra_pause"] * (report["style"] == "reading")
    legend = "".join(f'<li class="{key}">{message(f"listen.{key}", language)}</li>' for key in keys)
    return "\n".join(
        [f'<div class="heard {report["style"]}"><ul class="key">{legend}</ul>', *figures, "</div>"]
    )


def _slots(view: View, pairs: list[tuple[HeardWord, ReportedWord]]) -> Iterator[Slot]:
    left = float(SPACE)
    for word, heard in pairs:
        start, end, syllables = word.marks["start"], word.marks["end"], word.marks["syllables"]
        shown = harmless(
            view["text"][start : punctuation_end(view["text"], word.marks, end + len(word.after))]
        )
        cuts = [syllable["start"] - start for syllable in syllables] + [end - start]
        edges = [left + EM * ems(shown[:cut]) for cut in cuts]
        if len(set(cuts)) < len(cuts):  # a numeral's syllables share its digits
            edges = np.linspace(edges[0], edges[-1], len(edges)).tolist()
        yield (slot := Slot(word, heard, shown, edges, left + EM * ems(shown)))
        paused = view["style"] == "reading" and heard["pause"] > 0
        left = slot.right + (PAUSE_WIDTH if paused else SPACE) + REST_WIDTH * word.marks["rests"]


def _figure(
    slots: list[Slot], phrase: ReportedPhrase, report: Report, beats: dict[tuple, ReportedBeat], language: str
) -> str:
    shapes = [_text(slot.edges[0], TEXT_Y, slot.shown, "word") for slot in slots]
    if report["style"] == "reading":
        shapes = [*_pauses(slots, language), *shapes, *_stresses(slots), *_pitch(slots, report["pitch"])]
        width, height = slots[-1].right + PAUSE_WIDTH + 2 * SPACE, BOTTOM + SPACE
    else:
        shapes += _beats(slots, beats, language)
        width, height = slots[-1].right + REST_WIDTH * (slots[-1].word.marks["rests"] + 1), CHANT_BOTTOM
    return (
        f'<svg class="phrase" width="{width:.0f}" height="{height}" viewBox="0 0 {width:.0f} {height}" role="img" '
        f'aria-label="{escape(harmless(phrase["text"]))}" data-start="{phrase["start"]}" data-end="{phrase["end"]}" '
        f'data-first-word="{phrase["first_word"]}" data-last-word="{phrase["last_word"]}">{"".join(shapes)}</svg>'
    )


def _stresses(slots: list[Slot]) -> Iterator[str]:
    for slot in slots:
        for level, left, right in zip(slot.word.levels, slot.edges, slot.edges[1:]):
            yield _circle((left + right) / 2, MARK_Y, RADII[level], "mark" if level > 2 else "weak")
    last, arrow = slots[-1], ARROWS.get(marked_tone([slot.word for slot in slots]) or "", "")
    yield _text(last.right + 5, TEXT_Y, ("//" if last.word.marks["sentence_end"] else "/") + arrow, "mark")


def _pauses(slots: list[Slot], language: str) -> Iterator[str]:
    for slot in slots:
        if seconds := slot.heard["pause"]:
            kind = "extra_pause" if slot.heard["pause_rule"] == "forbidden" else "pause"
            size = f'width="{PAUSE_WIDTH - 6}" height="{BOTTOM - TOP}"'
            yield f'<rect class="{kind}" x="{slot.right + 3:.0f}" y="{TOP}" {size} rx="5"/>'
            label = message("listen.seconds", language, seconds=seconds)
            yield _text(slot.right + PAUSE_WIDTH / 2, BOTTOM - 6, label, "note")


def _pitch(slots: list[Slot], pitch: list[float | None]) -> Iterator[str]:
    """Each word's time is stretched to its width, so that the two voices can be compared."""
    levels = [level for slot in slots for level in slot.word.levels]
    edges = [edge for slot in slots for edge in slot.edges[:-1]] + [slots[-1].edges[-1]]
    if tone := marked_tone([slot.word for slot in slots]):
        points = np.array(phrase_contour(levels, tone))  # [points, 2]
        yield _line(np.interp(points[:, 0], np.arange(len(edges)), edges), points[:, 1], "model")
    for slot in slots:
        own = np.array(
            pitch[slice(*(round(slot.heard[edge] * PITCH_RATE) for edge in ("start", "end")))], float
        )
        xs, voiced = np.linspace(slot.edges[0], slot.edges[-1], len(own)), np.flatnonzero(~np.isnan(own))
        # The line breaks where the voice stops, and at a leap, which is a creak or the tracker's error.
        breaks = (np.diff(voiced) > 4) | (abs(np.diff(own[voiced])) > 5)
        for run in np.split(voiced, np.flatnonzero(breaks) + 1):
            yield _line(xs[run], own[run], "you") if len(run) > 1 else ""


def _beats(slots: list[Slot], beats: dict[tuple, ReportedBeat], language: str) -> Iterator[str]:
    for slot in slots:
        for index, x in enumerate(np.convolve(slot.edges, [0.5, 0.5], "valid")):
            if beat := beats.get((slot.heard["word"], index)):
                yield _circle(x, MARK_Y + 3, 6, "mark")
                yield f'<path class="model" d="M{x:.0f} {TOP + 4}v24"/>'
                yield _circle(x + np.clip(SECOND * (beat["late"] or 0), -26, 26), TOP + 16, 5.5, "you")
                if beat["verdict"]:
                    yield _text(
                        x, CHANT_BOTTOM - 4, message(f"listen.{beat['verdict']}", language), "note off"
                    )
        for rest in range(slot.word.marks["rests"]):
            yield _circle(slot.right + REST_WIDTH * (rest + 0.7), MARK_Y + 3, 5, "rest")


def _text(x: float, y: float, text: str, kind: str) -> str:
    return f'<text class="{kind}" x="{x:.0f}" y="{y}">{escape(text)}</text>'


def _circle(x: float, y: float, radius: float, kind: str) -> str:
    return f'<circle class="{kind}" cx="{x:.1f}" cy="{y}" r="{radius}"/>'


def _line(xs: np.ndarray, semitones: np.ndarray, kind: str) -> str:
    ys = np.clip(MIDDLE - SEMITONE * semitones, TOP, BOTTOM)
    return f'<path class="{kind}" d="M{" ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys))}"/>'
