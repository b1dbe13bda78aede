"""Features for tones. A row is a phrase, and most of what decides its tone is the construction that it is in."""

from enum import IntEnum

import numpy as np

from ..crf import Columns, Sequences, value_id
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import CLOSING_QUOTE, COMMA, FINAL, PAUSE, QUESTION, QUOTE
from ..text.spelling import CLITICS
from ..text.tagger import TAG
from .feature_set import FeatureSet
from .words import coarse_tags, pauses, tag_flags, within

_FINITE = tag_flags("VBD VBP VBZ MD")
_SUBJECT = tag_flags("PRP PRP$ DT EX NN NNS NNP NNPS CD JJ")
_NEGATIVE = CLITICS.index("n't")


class Asks(IntEnum):
    """What a stretch up to a full stop or a closing quote asks."""

    NOTHING, YES_NO, WH, ECHO, CHOICE = range(5)


class Tag(IntEnum):
    NONE, BEFORE, CHECKING, AGREEING = range(4)


def _is(analysis: Analysis, *names: str) -> np.ndarray:
    return np.logical_or.reduce([analysis.words["host"] == value_id(name) for name in names])


def _tags(analysis: Analysis, runs: Sequences, units: Sequences, is_asked: np.ndarray) -> np.ndarray:
    """[words] Those of a question tag, by its kind, and those before one."""
    is_auxiliary, is_negative = within(analysis, "auxiliary"), analysis.words["clitic"] == _NEGATIVE
    has_shape = (
        is_auxiliary
        & following(within(analysis, "tag_subject"))
        & (runs.after == 1 + following(_is(analysis, "not"), 2))
    )
    is_fixed = within(analysis, "fixed_tag") & (runs.after == 0) & is_asked
    opens = (runs.before == 0) & (units.before > 1) & (has_shape | is_fixed)
    if not opens.any():
        return np.zeros(analysis.size, np.intp)
    # A remark on what both can see or judge only invites agreement. So does a tag with no question mark.
    is_remark = ~units.any(within(analysis, "negative") | (is_negative & ~opens)) & units.any(
        opens & is_negative
    )
    judges = units.any(within(analysis, "judging") & ~runs.any(opens))
    describes = units.any((analysis.tag == TAG["JJ"]) | (analysis.tag == TAG["RB"])) & units.any(
        opens & within(analysis, "be")
    )
    about_listener = following(_is(analysis, "you", "we", "i", "there"))
    agrees = ~is_asked | (is_remark & (judges | (describes & ~about_listener)))
    kinds = np.where(runs.any(opens & agrees & ~is_fixed), Tag.AGREEING, Tag.CHECKING)
    return np.where(runs.any(opens), kinds, Tag.BEFORE * (units.count_after(opens) > 0))


def _questions(
    analysis: Analysis, runs: Sequences, units: Sequences
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """[words] What each one's stretch asks; whether it is in the question itself, past any lead-in; its tag."""
    gap, is_wh = analysis.gap, within(analysis, "wh")
    is_small = _is(analysis, "and", "but", "so", "or", "then") | (
        (analysis.tag == TAG["IN"]) | (analysis.tag == TAG["TO"])
    )
    is_first = (runs.before == 0) | ((runs.before == 1) & preceding(is_small))
    inverted = (
        is_first & within(analysis, "auxiliary") & following(_SUBJECT.take(analysis.tag)) & (runs.after > 0)
    )
    is_asked = units.spread(gap.take(units.lasts) & QUESTION > 0)
    # With no punctuation at all, as in many chants, the order of the words is all there is.
    is_bare = ~analysis.stanzas.any(gap & FINAL > 0)
    is_asked |= is_bare & units.any(
        inverted & (units.before == 0) & following(within(analysis, "tag_subject"))
    )
    tags = _tags(analysis, runs, units, is_asked)
    if not is_asked.any():
        return np.zeros(analysis.size, np.intp), is_asked, tags

    subordinate = (
        _is(analysis, "when") & ~following(within(analysis, "auxiliary")) & (runs.after < units.after)
    )
    by_wh = is_first & is_wh & ~subordinate
    opens = (by_wh | inverted) & (tags < Tag.CHECKING)
    opens &= (units.count_after(opens & (runs.before == 0) & ~is_small) == 0) | ~units.any(opens)
    is_main = (units.count_before(opens) + opens > 0) | ~units.any(opens)
    is_wh_question = units.any(opens & by_wh)
    repeats = units.any(
        _is(analysis, "say")
        & preceding(_is(analysis, "you"))
        & preceding(_is(analysis, "did"), 2)
        & (units.before > 1)
    )
    repeats |= units.any(_is(analysis, "again") & (units.after == 0)) | units.any(
        _is(analysis, "what") & (units.lengths.take(units.owner) == 1)
    )
    echoes = np.where(
        is_wh_question,
        repeats | _repeats_last_question(analysis, units, is_asked),
        units.any(is_wh & (units.after < 2)) & ~units.any(inverted),
    )
    is_or = _is(analysis, "or") & is_main & ~following(within(analysis, "vague")) & (units.before > 0)
    is_open_or = units.any(_is(analysis, "any", "ever", "anything", "anyone", "either"))
    offers = units.any(is_or) & ~is_open_or & (~is_wh_question | units.any(gap & (PAUSE & ~FINAL) > 0))
    asks = np.select(
        [units.any(tags > 0), offers, echoes, is_wh_question],
        [0, Asks.CHOICE, Asks.ECHO, Asks.WH],
        Asks.YES_NO,
    )
    asks = np.where(offers & runs.any(opens & by_wh), Asks.WH, asks)  # Which is it, tea or milk?
    return asks * is_asked, is_main & is_asked, tags


def _repeats_last_question(analysis: Analysis, units: Sequences, is_asked: np.ndarray) -> np.ndarray:
    """[words] "How old are you?" "How old am I?" """
    firsts, host = units.starts, analysis.words["host"]
    content = units.sum(host * (analysis.tag <= TAG["RBS"]) * ~within(analysis, "auxiliary")) + host.take(
        firsts
    )
    is_same = (content == preceding(content)) & preceding(is_asked.take(firsts))
    is_same &= analysis.stanzas.before.take(firsts) > 0
    return units.spread(is_same)


def tone_columns(analysis: Analysis, phrases: Sequences, nuclei: np.ndarray) -> Columns:
    """nuclei: [phrases] each one's word."""
    gap, host, sentences = analysis.gap, analysis.words["host"], analysis.sentences
    coarse, pause = analysis.once(coarse_tags), analysis.once(pauses)
    closes = (gap & FINAL > 0) | ((gap & CLOSING_QUOTE > 0) & (gap & PAUSE > 0)) | (sentences.after == 0)
    closes |= gap & (QUOTE | COMMA | CLOSING_QUOTE) == QUOTE | COMMA
    units, runs = Sequences.from_lasts(closes), Sequences.from_lasts(closes | (pause > 0))
    asks, is_main, tags = _questions(analysis, runs, units)
    finite = _FINITE.take(analysis.tag) | (analysis.words["clitic"] > _NEGATIVE)
    finite |= (analysis.tag == TAG["VB"]) & (runs.before == 0)
    joins = (analysis.tag == TAG["CC"]) & ~_is(analysis, "but")

    firsts, lasts = phrases.starts, phrases.lasts
    in_sentence = Sequences.from_ids(sentences.owner.take(firsts))
    goes_on = in_sentence.after > 0
    in_unit = Sequences.from_ids(units.owner.take(nuclei))
    opener = np.where(analysis.tag > TAG["RBS"], host, coarse)
    first, verbs = opener.take(firsts), np.minimum(phrases.sum(finite), 2)
    has_comma, has_join = gap.take(lasts) & COMMA > 0, phrases.max(joins)
    to_join = in_unit.until(has_join)
    breaks = in_unit.count_before(
        ~has_comma
    )  # a list's items all end in commas, but perhaps the last but one
    is_chained = (breaks.take(np.arange(phrases.count) + np.maximum(to_join - 1, 0)) == breaks) & (
        to_join > 0
    )
    quoted = asks.take(nuclei) * (gap.take(units.lasts).take(units.owner.take(nuclei)) & CLOSING_QUOTE > 0)
    return {
        "asks": asks.take(nuclei),
        "main": is_main.take(lasts),
        "tag": tags.take(nuclei),
        "more": np.minimum(in_unit.after, 2),
        "place": np.minimum(in_unit.before, 2),
        "quote": in_sentence.count_before(quoted * (in_unit.after == 0)) * (quoted == 0),
        "pause": pause.take(lasts) + 8 * (gap.take(lasts) & QUOTE > 0),
        "first": first,
        "second": following(opener).take(firsts) * (phrases.lengths > 1),
        "word": host.take(nuclei) * (phrases.lengths < 3),
        "name": (analysis.words["kind"].take(nuclei) == ord("P")) | within(analysis, "polite").take(nuclei),
        "length": np.minimum(phrases.lengths, 4),
        "class": coarse.take(nuclei),
        "last": opener.take(lasts),
        "verbs": verbs,
        "verbs_before": np.minimum(in_unit.count_before(verbs), 2),
        "verbs_after": np.minimum(in_unit.count_after(verbs), 2),
        "opener": in_unit.spread(first.take(in_unit.starts)),
        "subordinate": phrases.max(within(analysis, "subordinator") & (runs.before < 2)),
        "negative": phrases.max(within(analysis, "negative") | (analysis.words["clitic"] == _NEGATIVE)),
        "reports": phrases.max(within(analysis, "reporting")),
        "join": np.minimum(to_join, 3) * is_chained
        + 4 * (has_comma + 2 * (preceding(has_comma) & (in_unit.before > 0))),
        "parallel": goes_on & (coarse.take(nuclei) == following(coarse.take(nuclei))),
    }


# fmt: off
QUESTIONS = ("asks more", "asks main more", "asks more first[1]", "asks main more pause", "asks more first second")
TAGS = ("tag", "tag more", "tag first second", "tag opener", "tag word", "tag class[-1] negative[-1]")
QUOTATION = ("quote more", "quote reports")
LISTS = (
    "more join", "join parallel verbs[1]", "join first[1] length[1]", "join verbs verbs[1] verbs_before",
    "join class first[1] second[1]", "join verbs_after parallel", "pause parallel length length[1] verbs_after",
)
NAMES = ("name length place pause more", "word pause more")
CONTRAST = ("more first[1]", "more negative first[1]", "more first first[1]")
CONTINUATION = (
    "more", "more pause", "more place pause", "more verbs verbs_before verbs_after", "first verbs verbs_before more",
    "subordinate verbs verbs_before more", "opener verbs verbs_before more", "first[1] second[1] more",
    "first[1] verbs[1] verbs", "last first[1]", "class more verbs", "reports pause more first[1]",
    "pause[-1] pause first more", "first[1] pause verbs_before verbs",
)
# fmt: on
TONES = FeatureSet(tone_columns, (*QUESTIONS, *TAGS, *QUOTATION, *LISTS, *NAMES, *CONTRAST, *CONTINUATION))
