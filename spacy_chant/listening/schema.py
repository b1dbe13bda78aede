"""The report on a recording, as plain dicts. `word` is a word's start offset in the text; times are seconds."""

from typing import Literal, TypedDict

from ..render.schema import Style

PITCH_RATE = 50  # values a second

PauseRule = Literal["required", "marked", "allowed", "forbidden"]


class ReportedWord(TypedDict):
    word: int
    text: str
    start: float
    end: float
    pause: float  # after it; 0 if there was none
    pause_rule: PauseRule | None  # None after the last word, and in a chant


class ReportedPhrase(TypedDict):
    """In a chant, a line."""

    text: str
    first_word: int
    last_word: int
    start: float
    end: float
    tone: str | None  # as marked
    heard_tone: str | None
    nucleus: int | None  # the word that should stand out
    stood_out: int | None


class ReportedBeat(TypedDict):
    word: int
    index: int  # which of the word's syllables
    time: float  # when its vowel began
    late: float | None  # early is negative; None in a stanza too short to have a tempo
    verdict: Literal["early", "late"] | None


class PauseCounts(TypedDict):
    made: int  # at the slashes
    missed: int
    extra: int  # where not even a slow reader pauses


class Correction(TypedDict):
    kind: str
    text: str
    word: int | None


class Report(TypedDict):
    style: Style
    seconds: float
    words_per_minute: int
    fluency: float | None  # reading: 0 to 10
    prosody: float | None
    pauses: PauseCounts | None
    tempo: int | None  # chant: beats a minute
    steadiness: float | None  # chant: the share of beats that were on time
    comments: list[Correction]
    words: list[ReportedWord]
    phrases: list[ReportedPhrase]
    beats: list[ReportedBeat]
    pitch: list[float | None]  # semitones from the speaker's median
