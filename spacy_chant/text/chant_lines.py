"""The lines of a chant: as typed, with run-on ones cut where a writer would have broken them."""

import numpy as np

from ..crf import Columns, Sequences
from .sentences import following
from .signs import FINAL, NEWLINE, PAUSE, REST, STANZA, STOP, TURN
from .spelling import CAPITALISED, DIGIT
from .tagger import TAG

MAX_TYPED = 24  # syllables in a line that the writer ended: two bars in triple time
MAX_WORDS = 512  # longer lines are first cut blindly, which keeps the time linear

# The kinds of gap: after a function word, between other words, before a function word, at a comma,
# at a sentence's end, and before a capital that is neither a name's nor a sentence's.
_STRENGTH = np.array([-0.3, 0.0, 0.1, 0.35, 0.7, 0.65])
_LONGEST = np.array([18, 16, 13, 12, 7, 3])  # the most syllables that a line can have and not be cut there


def _gap_kinds(words: Columns, gap: np.ndarray) -> np.ndarray:
    is_small = words["usual"] > TAG["FW"] + 1
    kinds = np.where(is_small, 0, 1 + following(is_small))
    kinds[gap & PAUSE > 0] = 3
    has_capital = (words["kind"] == ord("A")) & (words["shape"] & CAPITALISED > 0)
    # Chapter 4, World War, C. S. Lewis
    in_name = following(words["shape"] & (CAPITALISED | DIGIT) > 0) | following(words["kind"] == ord("9"))
    in_name &= (words["usual"] <= TAG["NNPS"] + 1) & (gap & (PAUSE & ~STOP) == 0)
    is_letter = (words["length"] == 1) & ~is_small
    kinds[following(has_capital & (words["frequency"] > 2) & ~in_name & ~is_letter)] = 5
    kinds[(gap & (FINAL | REST) > 0) & ~(is_letter & has_capital & (gap & FINAL == STOP))] = 4
    return kinds


def chant_lines(words: Columns, gap: np.ndarray, stanzas: Sequences, in_title: np.ndarray) -> Sequences:
    """Lines, as sequences of words. gap: the signs after each word."""
    ends = gap & (NEWLINE | TURN | STANZA) > 0
    lines, syllables = Sequences.from_lasts(ends), words["n_syllables"]
    is_whole_stanza = lines.lengths == stanzas.spread(stanzas.lengths).take(lines.starts)
    run_on = (is_whole_stanza | (lines.sum(syllables) > MAX_TYPED)) & ~in_title.take(lines.starts)
    if not run_on.any():
        return lines

    # Lines come in pairs, so halve a run-on line again and again, at its strongest gap near the middle.
    kinds, may_cut = _gap_kinds(words, gap), lines.spread(run_on)
    if not (lines.spread(lines.sum(syllables)) > _LONGEST.take(kinds))[lines.after > 0].any():
        return lines
    strength = np.where(may_cut, _STRENGTH.take(kinds), -np.inf)
    ends |= may_cut & (lines.before % MAX_WORDS == MAX_WORDS - 1)
    while True:
        lines = Sequences.from_lasts(ends)
        totals = lines.sum(syllables)
        off_centre = abs((lines.count_before(syllables) + syllables) / lines.spread(totals) - 0.5)
        scores = np.where(off_centre < 0.4, strength - off_centre, -np.inf)
        cuts = lines.argmax(scores)
        is_long = totals * (1 - off_centre.take(cuts) / 2) > _LONGEST.take(kinds.take(cuts))
        cuts = cuts[is_long & (scores.take(cuts) > -np.inf)]
        if not len(cuts):
            return lines
        ends[cuts] = True
