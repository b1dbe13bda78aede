"""The plain view of a marked Doc, which feeds every output format. Offsets count characters of `text`."""

from typing import Literal, TypedDict

from ..marks.kinds import Style as Style

FORMAT_VERSION = 1


class Syllable(TypedDict):
    text: str  # as written, or as said where the writing can't be cut ("nine", "teen")
    start: int  # syllables that can't be cut apart share their start and end
    end: int
    beat: int | None  # chant: which beat of the stanza falls here, from 0, rests counted
    level: int | None  # reading: 1 to 4


class Word(TypedDict):
    start: int
    end: int
    syllables: list[Syllable]
    phones: str  # ARPAbet with stress digits; empty for a blank to fill in
    guessed: bool  # no dictionary has the word
    doubt: float  # the probability that its beat (chant), or its slash or nucleus (reading), is wrong
    rests: int  # chant: silent beats after the word, typed clap cues included
    boundary: bool  # reading: a phrase ends here, sentence ends included
    sentence_end: bool
    # Views that were saved before these were added lack them.
    tone: str | None  # "fall", "rise" or "fall-rise", on a nucleus
    said: str  # ARPAbet as it is said here, with any weak form
    ipa: str  # the same, in IPA
    linked: bool  # it runs into the next word
    reasons: dict[str, str]  # why its "nucleus" or its "tone" is not the plain default


class Label(TypedDict):
    """Shown but not spoken. A "rest" is a typed clap cue, already counted in `rests` or `lead_rests`."""

    role: Literal["speaker", "number", "cue", "rest"]
    start: int
    end: int


class Line(TypedDict):
    """Chant: a line as it is chanted. Reading: a paragraph, list item or speaker's turn."""

    start: int
    end: int
    speaker: str | None  # who says it: the last label of the stanza so far, without its colon
    labels: list[Label]
    words: list[Word]


class Stanza(TypedDict):
    """One chant, or one block of prose. Lines hold all of the text that isn't white space."""

    title: bool
    lead_rests: int  # typed claps before the first word
    beats: int  # beats and rests together
    fits: bool  # a multiple of eight
    lines: list[Line]


class PartOfText(TypedDict, total=False):
    speakers: list[str | None]  # of the whole text, in order of entry, so that each keeps their voice


class View(PartOfText):
    format_version: int
    style: Style
    text: str
    stanzas: list[Stanza]
