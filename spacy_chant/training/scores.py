"""Write one score, or the three public songbooks, in the notation."""

from fractions import Fraction
from pathlib import Path

import srsly

from spacy_chant.errors import ChantError
from spacy_chant.marks.sign_text import BEAT_SIGN, REST_SIGN, Sign, write
from spacy_chant.training.music.beat_level import SungWord, choose_beats, mark_words
from spacy_chant.training.music.compare import agreement
from spacy_chant.training.music.line_breaks import PrintedText, guess_breaks
from spacy_chant.training.music.musicxml import TimeSignature, read_bars
from spacy_chant.training.music.verses import sing

__all__ = ["agreement", "import_score", "import_songbooks"]

OPENING = "\"'“‘(["  # a beat's mark goes after these
SHORTEST_BEAT = 0.125


def import_score(path: str | Path, text: str | None = None, beat: float | None = None) -> str:
    """Turn a MusicXML song (.xml, .musicxml or .mxl) into the notation, one chant a verse.

    text: the lyrics as printed, or a whole book that holds them, to copy line breaks and hyphens from.
    beat: the length of a beat in quarter notes. By default it is chosen from the metre and the syllables.
    """
    printed = None if text is None else PrintedText(text)
    return "\n".join(_chants(Path(path), Path(path).stem, printed, beat).values())


def import_songbooks(folder: str | Path) -> str:
    """Make the songs corpus from the folder that `spacy project assets` fills."""
    songbooks = srsly.read_yaml(Path(__file__).parent / "music" / "songbooks.yml")
    chants = [songbooks["credit"]]
    for book, songs in songbooks["songs"].items():
        printed = PrintedText(_fetched(Path(folder, book, f"{book}.txt")).read_text(encoding="utf-8"))
        for song in songs.split():
            name = f"{book}/{song}"
            path = _fetched(Path(folder, book, f"{book}-h", "music", f"{song}.xml"))
            verses = _chants(path, name, printed, songbooks["beats"].get(name))
            left_out = songbooks["left_out_verses"].get(name, [])
            chants += [chant for number, chant in verses.items() if number not in left_out]
    return "\n".join(chants)


def _fetched(path: Path) -> Path:
    if not path.is_file():
        raise ChantError(f"{path} is missing. Fetch it with `spacy project assets`.")
    return path


def _chants(path: Path, song: str, printed: PrintedText | None, beat: float | None) -> dict[int, str]:
    verses = sing(*read_bars(path))
    if not verses:
        raise ChantError(f"{path} has no words to sing. Put them under the notes and export it again.")
    beats = choose_beats(verses)
    if beat is not None:
        beats = {metre: _checked_beat(beat, metre, path) for metre in beats}
    chants = {}
    found = False
    for verse in verses:
        words = mark_words(verse, beats)
        if printed and (places := printed.align(words)):
            found = True
            breaks = printed.breaks(places)
            for at, place in places.items():
                words[at].syllables = list(printed.hyphenate(words[at].syllables, place))
        else:
            breaks = guess_breaks(words)
        metres = dict.fromkeys(verse.bars[bar][1] for _, bar in verse.syllables)
        header = (
            f"# song = {' '.join(song.split())}; verse = {verse.number}; "
            f"metre = {', '.join(metre.name for metre in metres)}; "
            f"beat = {', '.join(f'{float(beats[metre]):g}' for metre in metres)} quarter notes"
        )
        chants[verse.number] = f"{header}\n{_write(words, breaks)}\n"
    if printed and not found:
        raise ChantError(
            f"The text doesn't hold the words of {path}. Pass the lyrics themselves, or no text."
        )
    return chants


def _checked_beat(beat: float, metre: TimeSignature, path: Path) -> Fraction:
    if not SHORTEST_BEAT <= beat <= metre.length or metre.length % Fraction(beat):
        levels = " or ".join(f"{float(level):g}" for level in metre.levels)
        raise ChantError(f"{path}: a beat of {beat} quarter notes doesn't suit {metre.name}. Try {levels}.")
    return Fraction(beat)


def _write(words: list[SungWord], breaks: set[int]) -> str:
    text = ""
    marks = []
    for at, word in enumerate(words):
        if at:
            text += "\n" if at in breaks else " "
        for syllable, beat in zip(word.syllables, word.beats):
            if beat:
                marks.append(Sign(len(text) + len(syllable) - len(syllable.lstrip(OPENING)), BEAT_SIGN))
            text += syllable
        marks += [Sign(len(text), REST_SIGN)] * word.rests
    return write(text, marks)
