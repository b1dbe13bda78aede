"""Read the sung part of a MusicXML score as plain bars. Only this module knows music21."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from spacy_chant.errors import ChantError

VERSE_NUMBER = re.compile(r"^\d+[.)]\s*")
# Engravers type dashes as soft hyphens, because their editor takes a real one for a syllable break.
DASH = re.compile("[-\xad]{2,}")
GRACE = Fraction(1, 64)  # a grace note comes this much before its main note
MOST_REPEATS = 20


@dataclass(frozen=True)
class TimeSignature:
    name: str
    length: Fraction  # of a full bar; every length and time is in quarter notes
    levels: tuple[Fraction, ...]  # the beats that a singer could clap, fastest first


@dataclass(frozen=True)
class SungSyllable:
    text: str
    onset: Fraction
    continues: bool  # its word goes on in the next syllable
    opens_verse: bool  # it follows a verse number


@dataclass(frozen=True)
class Bar:
    metre: TimeSignature
    length: Fraction  # as written, so a pickup is shorter than its metre
    lyrics: dict[int, list[SungSyllable]]  # by line under the staff, timed from the start of the bar


def read_bars(path: Path) -> tuple[list[Bar], list[int]]:
    """The bars of the part with the most lyrics, and the order in which its repeats play them."""
    try:
        from music21 import converter, exceptions21, repeat
    except ImportError as error:
        raise ChantError('Importing a score needs music21: pip install "spacy-chant[train]"') from error
    if not path.is_file():
        raise ChantError(f"There is no score at {path}.")
    try:
        # Without these flags music21 keeps pickles of scores in the shared temporary folder.
        score: Any = converter.parseFile(path, format="musicxml", forceSource=True, storePickle=False)
    except Exception as error:  # music21 lets every kind of exception out on a damaged file
        raise ChantError(
            f"{path} can't be read as MusicXML ({error}). Export it again as .musicxml or .mxl."
        ) from error
    part = max(score.parts, key=_count_lyrics, default=None)
    if part is None or not _count_lyrics(part):
        raise ChantError(f"{path} has no lyrics. Put the words under the notes and export it again.")

    measures = list(part.getElementsByClass("Measure"))
    bars = list(_bars(measures, path))
    if any((sign.times or 0) > MOST_REPEATS for sign in part.recurse().getElementsByClass("Repeat")):
        raise ChantError(f"{path} repeats a passage more than {MOST_REPEATS} times. Lower the count.")
    # D.C. and D.S. often just mean "next verse", or double a repeat sign, so only repeat signs are followed.
    part.remove(list(part.recurse().getElementsByClass(repeat.RepeatExpression)), recurse=True)
    expander = repeat.Expander(part)
    if expander.isExpandable() is None:
        return bars, list(range(len(bars)))
    for index, measure in enumerate(measures):
        measure.editorial.index = index  # survives copying, where bar numbers may repeat or be missing
    try:
        played = expander.process().getElementsByClass("Measure")
    except exceptions21.Music21Exception as error:
        raise ChantError(f"{path}: the repeat signs don't pair up. Mend them or write them out.") from error
    return bars, [measure.editorial.index for measure in played]


def _count_lyrics(part: Any) -> int:
    return sum(bool(note.lyric) for note in part.recurse().notesAndRests)


def _bars(measures: list[Any], path: Path) -> Iterator[Bar]:
    metre = None
    for measure in measures:
        if measure.timeSignature is not None:
            metre = _metre(measure.timeSignature)
        if metre is None:
            raise ChantError(f"{path} has no time signature. Give its first bar one.")
        length = Fraction(measure.quarterLength)
        if length > metre.length:
            raise ChantError(
                f"{path}: bar {measure.number} is too long for {metre.name}. Mend its notes or its metre."
            )
        yield Bar(metre, length or metre.length, _lyrics(measure))


def _metre(signature: Any) -> TimeSignature:
    length = Fraction(signature.barDuration.quarterLength)
    unit = Fraction(4, signature.denominator)
    if signature.numerator > 3 and signature.numerator % 3 == 0:
        return TimeSignature(signature.ratioString, length, (3 * unit,))
    levels = {level for level in (unit / 2, unit, 2 * unit, length) if length % level == 0}
    return TimeSignature(signature.ratioString, length, tuple(sorted(levels)))


def _lyrics(measure: Any) -> dict[int, list[SungSyllable]]:
    lines: dict[int, dict[Fraction, list[SungSyllable]]] = {}
    for note in measure.flatten().notesAndRests:
        onset = Fraction(note.offset) - (GRACE if note.duration.isGrace else 0)
        for lyric in note.lyrics:
            # Some editors name a line ("part1verse2") instead of numbering it.
            named = re.search(r"\d+$", str(lyric.identifier))
            if syllables := list(_syllables(lyric, onset)):
                # Where two voices sing a line together, the upper one gives the words.
                lines.setdefault(int(named[0]) if named else lyric.number, {}).setdefault(onset, syllables)
    return {line: [each for sung in notes.values() for each in sung] for line, notes in lines.items()}


def _syllables(lyric: Any, onset: Fraction) -> Iterator[SungSyllable]:
    """The syllables on one note: more than one where words are elided."""
    text = "".join(
        (piece.text or "") + ("\0" if piece.syllabic in ("begin", "middle") else " ")
        for piece in lyric.components or [lyric]
    ).strip()
    text, numbered = VERSE_NUMBER.subn("", text)
    text = re.sub(r"\s*[-\xad]$", "\0", DASH.sub("—", text)).replace("\xad", "")
    for at, piece in enumerate(re.findall(r"[^\s\0‿]+\0?", text)):
        word = piece.strip("\0_").lstrip("-")
        if word:
            # A syllable that ends in a comma or a dash ends its word, whatever the score says.
            continues = piece.endswith("\0") and word[-1] not in ",;:.!?—"
            yield SungSyllable(word, onset, continues, opens_verse=bool(numbered) and at == 0)
