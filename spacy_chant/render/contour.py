"""The model tune of a phrase, in semitones from the speaker's middle pitch. It is drawn, and the voice says it."""

from collections.abc import Sequence

from ..marks.kinds import TONE

CONTOURS = {"fall": (4.0, -4.5), "rise": (-2.0, 7.0), "fall-rise": (4.0, -4.0, 3.5)}
ARROWS = {TONE.names[value]: arrow for value, arrow in TONE.signs.items()}
_WEAK, _FIRST_STRESS, _LAST_STRESS = -0.5, 2.5, 1.0  # before the nucleus


def phrase_contour(levels: Sequence[int], tone: str) -> list[tuple[float, float]]:
    """Points of (place in syllables, semitones), where syllable n runs from n to n + 1. levels: for each syllable."""
    nucleus, size = max(range(len(levels)), key=lambda at: (levels[at], at)), len(levels)
    stresses = [at for at in range(nucleus) if levels[at] > 1]
    head = [(0.0, _WEAK)] if nucleus and levels[0] == 1 else []
    for count, at in enumerate(stresses):
        head.append(
            (at + 0.5, _FIRST_STRESS + (_LAST_STRESS - _FIRST_STRESS) * count / max(len(stresses) - 1, 1))
        )
    if nucleus and levels[nucleus - 1] == 1:
        head.append((nucleus - 0.4, 0.0))
    return head + tone_contour(nucleus, size, tone)


def tone_contour(nucleus: int, size: int, tone: str) -> list[tuple[float, float]]:
    """A fall is over by the next syllable and stays low. A rise goes on to the end."""
    first, *others = CONTOURS[tone]
    start, tail = (nucleus + 0.15, first), size - nucleus - 1
    if tone == "rise":
        return [start, (size - 0.05, others[0])]
    if tone == "fall":
        return [start, (min(nucleus + 1.6, size - 0.1), others[0] + 0.5), (size, others[0])]
    low = (
        [(nucleus + 0.55, others[0])] if not tail else [(nucleus + 1.05, others[0]), (size - 0.85, others[0])]
    )
    return [start, *low, (size - 0.05, others[1])]
