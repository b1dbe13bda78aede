"""A chant laid out in beats: count-in, syllables, rests and echoes. It needs no voice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..render.schema import Line, Stanza
from ..render.timing import BEATS_PER_BAR, beat_time
from .recording import MomentKind

MOST_SYLLABLES_A_SECOND = 14  # faster than this is a blur, so the run is given another beat


@dataclass
class Note:
    kind: MomentKind | None  # None is a beat with nothing on it: the count-in, or the rest of a bar
    word: int = 0
    index: int = 0
    on_beat: bool = True
    echo: bool = False
    accent: bool = False
    at: float = 0.0  # beats from the start of the recording


def write_score(stanzas: list[Stanza], bpm: float, count_in: bool, echo: bool) -> list[Note]:
    """The notes in order. The first and the last are empty beats that only leave room, and don't click."""
    notes: list[Note] = []
    for stanza in stanzas:
        notes += _whole_bars([Note(None)]) if count_in else []
        for turn in _turns(stanza, echo):
            bars = _whole_bars(turn)
            notes += bars + ([replace(note, echo=True) for note in bars] if echo else [])
    return _space([Note(None), *notes, Note(None)], int(MOST_SYLLABLES_A_SECOND * beat_time(1, bpm)))


def _turns(stanza: Stanza, echo: bool) -> Iterator[list[Note]]:
    """What is said before each echo: whole lines, until they fill a bar. With no echo, the whole chant."""
    lines = [line for line in stanza["lines"] if line["words"]]
    first = lines[0]["words"][0]["start"] if lines else stanza["lines"][0]["start"]
    turn = [Note("lead_rest", first, index) for index in range(stanza["lead_rests"])]
    beats = len(turn)
    for line in lines:
        notes = list(_notes(line))
        turn += notes
        beats += sum(note.on_beat for note in notes)
        if echo and beats >= BEATS_PER_BAR:
            yield turn
            turn, beats = [], 0
    if turn:
        yield turn


def _notes(line: Line) -> Iterator[Note]:
    for word in line["words"]:
        for index, syllable in enumerate(word["syllables"]):
            yield Note("syllable", word["start"], index, on_beat=syllable["beat"] is not None)
        for index in range(word["rests"]):
            yield Note("rest", word["start"], index)


def _whole_bars(notes: list[Note]) -> list[Note]:
    beats = [note for note in notes if note.on_beat]
    filling = [Note(None) for _ in range(-len(beats) % BEATS_PER_BAR if beats else BEATS_PER_BAR)]
    for note in (beats + filling)[::BEATS_PER_BAR]:
        note.accent = True
    return notes + filling


def _space(notes: list[Note], most_in_a_beat: int) -> list[Note]:
    """Give each beat the next whole number, and spread the weak syllables evenly between."""
    last_beat, weak = 0.0, []
    for note in notes[1:]:
        if not note.on_beat:
            weak.append(note)
            continue
        beats = 1 + len(weak) // most_in_a_beat
        for position, syllable in enumerate(weak, 1):
            syllable.at = last_beat + beats * position / (len(weak) + 1)
        note.at = last_beat + beats
        last_beat, weak = note.at, []
    return notes
