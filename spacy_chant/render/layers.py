"""What is drawn around a word beyond its stress: its tone, its IPA, its tie to the next, and the pitch over it."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from .contour import ARROWS, phrase_contour
from .pieces import CUE, IPA, LINK, PAD, PITCH, TEXT, TIE, TONE, Piece, harmless, piece
from .schema import Word

Placed = tuple[int, int, Piece]  # the characters that a piece stands for; none, if it is added
PITCH_POINTS = 7  # over each syllable, both ends included
_SMOOTHING = np.hanning(7) / np.hanning(7).sum()
_CHOICES = f" ( {'  '.join(ARROWS.values())} )".replace(" ", "\u00a0")


def before_word(word: Word, layers: frozenset[str]) -> list[Placed]:
    ipa = word.get("ipa") if IPA in layers else None
    return [(word["start"], word["start"], piece(IPA, harmless(ipa)))] if ipa else []


def after_word(word: Word, layers: frozenset[str], interactive: bool) -> Iterator[Placed]:
    at, tone = word["end"], word.get("tone")
    if tone and TONE in layers:
        yield at, at, (TONE, ARROWS[tone], 0, "", (word["start"], None, None) if interactive else None)
    elif tone and CUE in layers:
        yield at, at, piece(TEXT, _CHOICES)
    if LINK in layers and word.get("linked"):
        yield at, at, piece(LINK, TIE)


def room_for_ipa(word: Word, written: str, at: int, layers: frozenset[str]) -> list[Placed]:
    written += ARROWS.get(word.get("tone") or "", "") * (TONE in layers)
    return [(at, at, piece(PAD, f"{written}\t{harmless(word['ipa'])}"))] if word.get("ipa") else []


def pitch_over(words: list[Word]) -> Iterator[Placed]:
    """A stretch of the line before each syllable, as semitones with spaces between them."""
    ends = [at for at, word in enumerate(words, 1) if word["boundary"] or at == len(words)]
    for first, end in zip([0, *ends], ends):
        tones = [tone for word in words[first:end] if (tone := word.get("tone"))]
        syllables = [syllable for word in words[first:end] for syllable in word["syllables"]]
        if not tones:
            continue
        places, semitones = zip(*phrase_contour([each["level"] or 1 for each in syllables], tones[-1]))
        steps, edge = PITCH_POINTS - 1, len(_SMOOTHING) // 2
        line = np.interp(np.arange(-edge, steps * len(syllables) + edge + 1) / steps, places, semitones)
        line = np.convolve(line, _SMOOTHING, "valid")
        # Syllables that share their letters, as a numeral's do, share a stretch.
        starts = list(dict.fromkeys(each["start"] for each in syllables))
        counts = accumulate(
            (sum(each["start"] == start for each in syllables) for start in starts), initial=0
        )
        cuts = [steps * count for count in counts]
        for start, low, high in zip(starts, cuts, cuts[1:]):
            heights = line[low : high + 1 : (high - low) // steps]
            yield start, start, piece(PITCH, " ".join(f"{height:.1f}" for height in heights))
