"""Our lexicon's phones, spelled in the symbols that the voices read."""

from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..lexicon.ipa import is_vowel
from .stressing import PRIMARY, Stressed

GAP = "_"  # the voices expect one after every symbol; it holds the passage into the next
SPACE_GIVE = 0.5
MARK_GIVE = 0.3  # a word's last sound runs on into its punctuation
PAUSE_GIVE = 2.5  # when time is short, pauses go before speech is hurried


class Phone(NamedTuple):
    symbols: str
    give: float
    early: float  # seconds by which a vowel after it sounds early


_rows = Path(__file__).with_name("sounds.tsv").read_text(encoding="utf-8").splitlines()
SOUNDS = {
    phone: Phone(symbols, float(give), float(early) / 1000)
    for phone, symbols, give, early in (row.split("\t") for row in _rows if not row.startswith("#"))
}


@dataclass
class Spelling:
    """The symbols of one breath. The lists of ints hold positions among them."""

    symbols: list[str] = field(default_factory=list)
    give: list[float] = field(default_factory=list)  # for each symbol: 0 keeps its length, 1 is like a vowel
    starts: list[int] = field(default_factory=list)  # for each syllable
    vowels: list[int] = field(default_factory=list)  # for each syllable; at its stress mark, if it has one
    ends: list[int] = field(default_factory=list)  # for each syllable
    early: list[float] = field(default_factory=list)  # for each syllable, seconds that its vowel sounds early
    pauses: list[int] = field(default_factory=list)  # spaces after punctuation, which stretch silently

    def add(self, symbols: str, give: float = 0.0) -> None:
        for symbol in symbols:
            self.symbols += [symbol, GAP]
            self.give += [give, give]


def spell(words: list[Stressed], punctuation: list[str]) -> Spelling:
    """Each word has a punctuation mark or "" after it."""
    spelling = Spelling()
    spelling.add("^")
    for position, (word, mark) in enumerate(zip(words, punctuation), 1):
        _spell_word(spelling, word)
        if position == len(words):
            spelling.add(mark)
        elif mark:
            spelling.add(mark, MARK_GIVE)
            spelling.pauses.append(len(spelling.symbols))
            spelling.add(" ", PAUSE_GIVE)
        else:
            spelling.add(" ", SPACE_GIVE)
    spelling.symbols.append("$")
    spelling.give.append(0.0)
    return spelling


def _spell_word(spelling: Spelling, word: Stressed) -> None:
    phones = word.phones
    # In "hmm" and "shh", the last consonant does a vowel's work.
    vowels = [position for position, phone in enumerate(phones) if is_vowel(phone)] or [len(phones) - 1]
    marks = dict(zip(vowels, word.marks))
    # A later syllable starts at the consonant before its vowel, which is near enough to light it by.
    firsts = {0} | {max(vowel - 1, before + 1) for before, vowel in pairwise(vowels)}
    starts = []
    for position, phone in enumerate(phones):
        if position in firsts:
            starts.append(len(spelling.symbols))
        if position in marks:
            spelling.give[-1] = 0.0  # the vowel may begin in this gap, and would come early if it stretched
            spelling.vowels.append(len(spelling.symbols))
            spelling.early.append(SOUNDS[phones[position - 1].rstrip("012")].early if position else 0.0)
            spelling.add(marks[position] if is_vowel(phone) else "")
        sound = _look_up(phones, position, stressed=marks.get(position) == PRIMARY)
        spelling.add(sound.symbols, sound.give)
    spelling.starts += starts
    spelling.ends += [*starts[1:], len(spelling.symbols)]


def _look_up(phones: list[str], position: int, stressed: bool) -> Phone:
    before, phone, *after = ["|", *phones, "|"][position : position + 4]
    plain = phone.rstrip("012")
    own = plain if stressed else phone
    # The most particular row wins.
    keys = (f"| {own}" * (before == "|"), " ".join([own, *after]), f"{plain} {after[0]}", own, plain)
    return next(SOUNDS[key] for key in keys if key in SOUNDS)
