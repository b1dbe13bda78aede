"""The lines of a chant: as typed, with over-long ones cut where a writer would have broken them."""

import numpy as np

from ..crf import Columns, Sequences
from .sentences import following
from .signs import FINAL, NEWLINE, PAUSE, REST, STANZA, TURN
from .spelling import CAPITALISED
from .word_sets import SET

MAX_TYPED = 18  # syllables in a line that the writer ended
MAX_CUT = 12  # in a line that is cut from a longer one
MAX_SENTENCES = 7  # in such a line, if it has a clear place to cut
MAX_WORDS = 512  # longer lines are first cut blindly, which keeps the time linear


def chant_lines(words: Columns, gap: np.ndarray, stanzas: Sequences) -> Sequences:
    """Lines, as sequences of words. gap: the signs after each word."""
    ends = gap & (NEWLINE | TURN | STANZA) > 0
    lines, syllables = Sequences.from_lasts(ends), words["n_syllables"]
    is_whole_stanza = lines.lengths == stanzas.spread(stanzas.lengths)[lines.starts]
    run_on = lines.sum(syllables) > np.where(is_whole_stanza, MAX_SENTENCES, MAX_TYPED)
    if not run_on.any():
        return lines

    capital_next = following((words["kind"] == ord("A")) & (words["shape"] & CAPITALISED > 0))
    is_clear = capital_next | (gap & (FINAL | REST) > 0)
    strength = 0.5 * is_clear + 0.3 * (gap & PAUSE > 0) + 0.05 * following(words["sets"] & SET["opener"] > 0)
    may_cut = lines.spread(run_on)
    ends |= may_cut & (lines.before % MAX_WORDS == MAX_WORDS - 1)
    while True:
        lines = Sequences.from_lasts(ends)
        totals = lines.sum(syllables)
        share = (lines.count_before(syllables) + syllables) / lines.spread(totals)
        scores = np.where(may_cut & ~ends & (share > 0.15) & (share < 0.85), strength - abs(share - 0.5), -1)
        cuts = lines.argmax(scores)
        limits = np.where(is_clear[cuts] & (abs(share[cuts] - 0.5) < 0.2), MAX_SENTENCES, MAX_CUT)
        cuts = cuts[(totals > limits) & (scores[cuts] > -1)]
        if not len(cuts):
            return lines
        ends[cuts] = True
