"""Break a verse into lines: as its printed text does, or else by its rhythm and punctuation."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from spacy_chant.training.music.beat_level import SungWord

SHORTEST_MATCH = 3  # words; a shorter run is found anywhere in a book by chance
LONGEST_LINE = 20  # words
LINE_BEATS = 4


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


class PrintedText:
    """Lyrics as a book prints them, with the line breaks and hyphens that a score lacks."""

    def __init__(self, text: str) -> None:
        self.words: list[str] = []
        self.line_starts = {0}
        for line in text.splitlines():
            self.words += filter(_letters, re.split(r"\s|--|—", line))
            self.line_starts.add(len(self.words))
        self.matcher = SequenceMatcher(None, b=[_letters(word) for word in self.words], autojunk=False)

    def align(self, words: list[SungWord]) -> dict[int, int]:
        """Where each sung word is printed. Empty if most of them aren't."""
        self.matcher.set_seq1([_letters("".join(word.syllables)) for word in words])
        places: dict[int, int] = {}
        # Longest run first, each sought in the whole text, since a refrain is printed only once.
        gaps = [(0, len(words))]
        while gaps:
            start, end = gaps.pop()
            sung, printed, size = self.matcher.find_longest_match(start, end)
            if size >= min(SHORTEST_MATCH, len(words)):
                places.update((sung + step, printed + step) for step in range(size))
                gaps += [(start, sung), (sung + size, end)]
        return places if 2 * len(places) > len(words) else {}

    def breaks(self, places: dict[int, int]) -> set[int]:
        """The sung words that start a line."""
        starts = {at for at, place in places.items() if place in self.line_starts}
        return starts | {at + 1 for at, place in places.items() if place + 1 in self.line_starts}

    def hyphenate(self, syllables: list[str], place: int) -> Iterator[str]:
        """The syllables with the printed word's hyphens, which a score can't tell from syllable breaks."""
        hyphens = set(accumulate(len(_letters(piece)) for piece in self.words[place].split("-")[:-1]))
        ends = accumulate(len(_letters(syllable)) for syllable in syllables)
        for syllable, end in zip(syllables[:-1], ends):
            yield syllable + "-" if end in hyphens and not syllable.endswith("-") else syllable
        yield syllables[-1]


def guess_breaks(words: list[SungWord]) -> set[int]:
    """The words that start a line: the split that best keeps lines near four beats and ends them on cues."""
    beats = [0, *accumulate(sum(word.beats) + word.rests for word in words)]
    best = [(0.0, 0)]  # for each count of words, the score of their best split and its last line's start
    for end in range(1, len(words) + 1):
        cue = _cue(words[end - 1], words[end]) if end < len(words) else 0.0
        starts = range(max(end - LONGEST_LINE, 0), end)
        best.append(max((best[at][0] + cue - _misfit(beats[end] - beats[at]), at) for at in starts))
    breaks = set()
    start = len(words)
    while start := best[start][1]:
        breaks.add(start)
    return breaks


def _cue(before: SungWord, after: SungWord) -> float:
    """How much the gap between two words looks like the end of a line."""
    text = "".join(after.syllables).lstrip("\"'“‘(")
    capital = text[:1].isupper() and not re.match(r"I\b", text)
    punctuated = bool(re.search(r"[,;:.!?—]\W*$", before.syllables[-1]))
    return 2.5 * capital + 1.5 * punctuated + min(float(before.held), 2) - 3 - text[:1].islower()


def _misfit(beats: int) -> float:
    return {LINE_BEATS: 0, LINE_BEATS // 2: 1.5, 2 * LINE_BEATS: 1.5}.get(
        beats, 2 + abs(beats - LINE_BEATS) / 2
    )
