"""Sing through a score: follow its repeats, and give each line of lyrics its turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from spacy_chant.training.music.musicxml import Bar, SungSyllable, TimeSignature


@dataclass(frozen=True)
class Verse:
    number: int
    bars: list[tuple[Fraction, TimeSignature]]  # each full bar's downbeat and metre
    syllables: list[tuple[SungSyllable, int]]  # timed as the downbeats are, each with its place in `bars`


def sing(bars: list[Bar], order: list[int]) -> list[Verse]:
    """The first verse is the score as played. Each line of lyrics that it doesn't reach is a further one."""
    played = list(_take_turns(bars, order))
    sung = set(played)
    performances = {1: played}
    for line in sorted({line for bar in bars for line in bar.lyrics}):
        left = [at for at, bar in enumerate(bars) if line in bar.lyrics and (at, line) not in sung]
        if left:
            number = max(line, max(performances) + 1)
            performances[number] = [(at, None if (at, line) in sung else line) for at in range(left[-1] + 1)]

    verses: list[Verse] = []
    for number, performance in performances.items():
        downbeats, syllables = _lay_out(bars, performance)
        # A verse number in mid line starts a new verse; one that a repeat returns to does not.
        starts = [at for at, (syllable, _) in enumerate(syllables) if at == 0 or syllable.opens_verse]
        for start, end in zip(starts, [*starts[1:], None]):
            number = max(number, verses[-1].number + 1) if verses else number
            verses.append(Verse(number, downbeats, syllables[start:end]))
    return verses


def _take_turns(bars: list[Bar], order: list[int]) -> Iterator[tuple[int, int | None]]:
    """Each bar played, with its line: the nth time through a passage takes its nth line, else its first."""
    plays = Counter(order)
    so_far: Counter[int] = Counter()
    turns = []
    for at in order:
        turns.append((at, so_far[at]))
        so_far[at] += 1
    for (turn, _), group in groupby(turns, lambda pair: (pair[1], plays[pair[0]])):
        passage = [at for at, _ in group]
        lines = sorted({line for at in passage for line in bars[at].lyrics})
        line = lines[turn if turn < len(lines) else 0] if lines else None
        yield from ((at, line) for at in passage)


def _lay_out(
    bars: list[Bar], performance: list[tuple[int, int | None]]
) -> tuple[list[tuple[Fraction, TimeSignature]], list[tuple[SungSyllable, int]]]:
    """Put the bars on one clock. Two halves of a split bar make one; silence fills any other short bar."""
    downbeats: list[tuple[Fraction, TimeSignature]] = []
    syllables = []
    end = room = Fraction(0)  # of the last full bar, and how much of it is still empty
    heard = set()
    for at, line in performance:
        bar = bars[at]
        if bar.length != room:
            downbeats.append((end, bar.metre))
            end += bar.metre.length
            room = bar.length if at == 0 else bar.metre.length  # a short first bar is a pickup
        for syllable in bar.lyrics.get(line, []) if line is not None else []:
            onset = end - room + syllable.onset
            opens_verse = syllable.opens_verse and at not in heard
            syllables.append((replace(syllable, onset=onset, opens_verse=opens_verse), len(downbeats) - 1))
        heard.add(at)
        room -= bar.length
    return downbeats, syllables
