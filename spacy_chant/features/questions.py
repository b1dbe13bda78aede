"""Which kind of question each word is in. A unit runs to a full stop or a closing quote, and a run to any pause."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..crf import Sequences
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import FINAL, PAUSE, QUESTION, TURN
from ..text.tagger import TAG
from .words import is_among, negatives, tag_flags, within

_SUBJECT = tag_flags("PRP PRP$ DT EX NN NNS NNP NNPS CD JJ")
_LEADING, _DESCRIBING = tag_flags("IN TO"), tag_flags("JJ RB")


class Asks(IntEnum):
    NOTHING, YES_NO, WH, ECHO, CHOICE = range(5)


class Tag(IntEnum):
    NONE, BEFORE, CHECKING, AGREEING = range(4)


class Questions(NamedTuple):
    """Each is [words]."""

    asks: np.ndarray
    is_main: np.ndarray  # in the question itself, past any lead-in
    tags: np.ndarray


def questions(analysis: Analysis, runs: Sequences, units: Sequences) -> Questions:
    gap, nothing = analysis.gap, np.zeros(analysis.size, np.intp)
    before_subject = (
        within(analysis, "auxiliary") & following(within(analysis, "tag_subject")) & (runs.after > 0)
    )
    is_asked = units.spread(gap.take(units.lasts) & QUESTION > 0)
    if not (is_asked.any() or before_subject.any()):
        return Questions(nothing, is_asked, nothing)
    # With no punctuation at all, as in many chants, the order of the words is all there is.
    is_command = is_among(analysis, "do", "have") & following(is_among(analysis, "it", "one"))
    is_asked |= ~analysis.stanzas.any(gap & FINAL > 0) & units.any(
        before_subject & ~is_command & (units.before == 0)
    )
    tags = _tags(analysis, runs, units, is_asked, before_subject)

    is_wh, is_auxiliary = within(analysis, "wh"), within(analysis, "auxiliary")
    is_small = is_among(analysis, "and", "but", "so", "or", "then") | _LEADING.take(analysis.tag)
    is_first = (runs.before == 0) | ((runs.before == 1) & preceding(is_small))
    inverted = is_first & is_auxiliary & following(_SUBJECT.take(analysis.tag)) & (runs.after > 0)
    subordinate = is_among(analysis, "when") & ~following(is_auxiliary) & (runs.after < units.after)
    by_wh = is_first & is_wh & ~subordinate
    opens = (by_wh | inverted) & (tags < Tag.CHECKING)
    opens &= units.count_after(opens & (runs.before == 0)) == 0  # "Where is it, do you know?"
    is_main = (units.count_before(opens) + opens > 0) | ~units.any(opens)
    is_wh_question = units.any(opens & by_wh)

    ends_on_wh = units.any(is_wh & (units.after < 2)) & ~units.any(inverted)
    echoes = np.where(is_wh_question, _asks_again(analysis, units, is_asked), ends_on_wh)
    is_or = is_among(analysis, "or") & is_main & ~following(within(analysis, "vague")) & (units.before > 0)
    offers = units.any(is_or) & ~units.any(is_among(analysis, "any", "ever", "anything", "anyone", "either"))
    offers &= ~is_wh_question | (units.any(gap & PAUSE & ~FINAL > 0) & ~runs.any(opens & by_wh))
    kinds = {
        Asks.NOTHING: units.any(tags > 0),
        Asks.CHOICE: offers,
        Asks.ECHO: echoes,
        Asks.WH: is_wh_question,
    }
    return Questions(
        np.select(list(kinds.values()), list(kinds), Asks.YES_NO) * is_asked, is_main & is_asked, tags
    )


def _tags(
    analysis: Analysis, runs: Sequences, units: Sequences, is_asked: np.ndarray, before_subject: np.ndarray
) -> np.ndarray:
    has_shape = before_subject & (
        runs.after == 1 + following(is_among(analysis, "not"), 2) * (runs.after > 1)
    )
    is_fixed = within(analysis, "fixed_tag") & (runs.after == 0) & is_asked
    opens = (runs.before == 0) & (units.before > 1) & (has_shape | is_fixed)
    if not opens.any():
        return np.zeros(analysis.size, np.intp)
    # A remark on what both can see or judge only invites agreement. So does a tag with no question mark.
    in_tag, is_negative = runs.any(opens), analysis.once(negatives)
    is_remark = ~units.any(is_negative & ~in_tag) & runs.any(is_negative)
    judges = units.any(within(analysis, "judging") & ~in_tag)
    describes = units.any(_DESCRIBING.take(analysis.tag) & ~in_tag) & within(analysis, "be")
    describes &= ~following(is_among(analysis, "you", "we", "i", "there"))
    agrees = runs.any(opens & ~is_fixed & (~is_asked | (is_remark & (judges | describes))))
    return np.where(
        in_tag, np.where(agrees, Tag.AGREEING, Tag.CHECKING), Tag.BEFORE * (units.count_after(opens) > 0)
    )


def _asks_again(analysis: Analysis, units: Sequences, is_asked: np.ndarray) -> np.ndarray:
    """[words] "What?", "What did you say?", or the other speaker's question with its pronouns changed."""
    you_say = is_among(analysis, "say") & preceding(is_among(analysis, "you")) & (units.before > 1)
    is_last = units.after == 0
    asks_for_words = you_say & preceding(is_among(analysis, "did"), 2)
    asks_for_words |= is_last & (
        is_among(analysis, "again") | (is_among(analysis, "what") & (units.before == 0))
    )

    firsts, host = units.starts, analysis.words["host"]
    content = units.sum(host * ((analysis.tag <= TAG["RBS"]) & ~within(analysis, "auxiliary")))
    repeats = (
        (content > 0) & (content == preceding(content)) & (host.take(firsts) == preceding(host.take(firsts)))
    )
    repeats &= preceding(is_asked.take(firsts) & (analysis.gap.take(units.lasts) & TURN > 0))
    return units.any(asks_for_words) | units.spread(repeats & (analysis.stanzas.before.take(firsts) > 0))
