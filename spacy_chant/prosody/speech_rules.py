"""What keeps a chant spoken, not sung: a beat never drills a weak syllable.

No beat falls on an unstressed syllable beside its word's stressed one, nor on a weaker syllable when the strongest
has none.
"""

import numpy as np

from ..marks.kinds import BEAT, RESTS
from ..marks.marks import Marks
from ..text.analysis import Analysis
from .beat_labels import AFTER_GAP, FIRST_BEAT, LABELS, LONGEST, OFF

# The places that a syllable can have in its word. A label tells how far back the last beat was, up to LONGEST.
_ANY, _NO_BEAT, _MAIN, _PAST = 0, 1, 1, LONGEST + 1  # then _MAIN + the syllables before; _PAST + the distance


def _masks() -> np.ndarray:
    """[places, L] 0 or -inf."""
    masks = np.zeros((_PAST + LONGEST + 1, len(LABELS)), np.float32)
    masks[_NO_BEAT, FIRST_BEAT:] = -np.inf
    for count in range(1, LONGEST + 1):
        masks[_MAIN + count, OFF : OFF + count] = -np.inf  # it can't go without, if an earlier one has a beat
        masks[_PAST + count, FIRST_BEAT] = masks[_PAST + count, AFTER_GAP + count :] = -np.inf
    return masks


_MASKS = _masks()


def _past_main(analysis: Analysis) -> np.ndarray:
    """[syllables] How far each is past its word's stressed one, or before it."""
    return analysis.syllables.positions - analysis.syllables.spread(analysis.main_syllable)


def _is_weak_neighbour(analysis: Analysis) -> np.ndarray:
    return (abs(analysis.once(_past_main)) == 1) & (analysis.syllable_stress == 0)


def label_masks(analysis: Analysis, given: np.ndarray | None) -> np.ndarray:
    """[syllables, L] 0 or -inf. given: [syllables] the beats that are fixed, if any. They overrule the rules."""
    syllables, past = analysis.syllables, analysis.once(_past_main)
    leading = np.minimum(syllables.before, LONGEST)
    place = np.where(
        past > 0, _PAST + np.minimum(past, LONGEST), (_MAIN + leading) * ((past == 0) & (leading > 0))
    )
    place[_is_weak_neighbour(analysis)] = _NO_BEAT
    if given is not None:
        place[syllables.spread(given.take(analysis.main_syllable) == 0)] = _NO_BEAT
        place[given == 1] = _ANY
        place[syllables.any(given == 1) & (given == 0)] = _ANY
    return _MASKS.take(place, 0)


def as_spoken(marks: Marks) -> Marks:
    """Sung marks as a class would speak them: *wa*ter becomes *water (clap), and birth*day becomes *birthday."""
    analysis, beat = marks.analysis, marks[BEAT].astype(bool)
    syllables, spoken = analysis.syllables, beat.copy()
    is_astray = syllables.max(beat) & ~beat.take(analysis.main_syllable)
    nearest = syllables.argmax(np.where(beat, -abs(analysis.once(_past_main)), -np.inf))
    spoken[nearest[is_astray]], spoken[analysis.main_syllable[is_astray]] = False, True
    spoken &= ~_is_weak_neighbour(analysis)
    rests = np.maximum(marks[RESTS], 0) + syllables.sum(beat) - syllables.sum(spoken)
    return Marks(analysis, marks.values | {BEAT: spoken, RESTS: rests}, marks.probabilities, marks.notes)
