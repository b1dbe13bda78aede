"""Features for tones. A row is a phrase, and most of what decides its tone is the construction that it is in."""

import numpy as np

from ..crf import Columns, Sequences
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import CLOSING_QUOTE, COMMA, FINAL, PAUSE, QUOTE
from ..text.spelling import CLITICS
from ..text.tagger import TAG
from .feature_set import FeatureSet
from .questions import questions
from .words import coarse_tags, is_among, negatives, pauses, tag_flags, within

_FINITE = tag_flags("VBD VBP VBZ MD")
_NOT = CLITICS.index("n't")


def tone_columns(analysis: Analysis, phrases: Sequences, nuclei: np.ndarray) -> Columns:
    """nuclei: [phrases] each one's word."""
    gap, host, sentences = analysis.gap, analysis.words["host"], analysis.sentences
    coarse, pause = analysis.once(coarse_tags), analysis.once(pauses)
    closes = (gap & FINAL > 0) | ((gap & CLOSING_QUOTE > 0) & (gap & PAUSE > 0)) | (sentences.after == 0)
    closes |= gap & (QUOTE | COMMA | CLOSING_QUOTE) == QUOTE | COMMA
    units, runs = Sequences.from_lasts(closes), Sequences.from_lasts(closes | (pause > 0))
    asks, is_main, tags = questions(analysis, runs, units)
    finite = _FINITE.take(analysis.tag) | (analysis.words["clitic"] > _NOT)
    finite |= (analysis.tag == TAG["VB"]) & (runs.before == 0)
    joins = (analysis.tag == TAG["CC"]) & ~is_among(analysis, "but")

    firsts, lasts = phrases.starts, phrases.lasts
    in_sentence = Sequences.from_ids(sentences.owner.take(firsts))
    goes_on = in_sentence.after > 0
    in_unit = Sequences.from_ids(units.owner.take(nuclei))
    opener = np.where(analysis.tag > TAG["RBS"], host, coarse)
    first, verbs = opener.take(firsts), np.minimum(phrases.sum(finite), 2)
    has_comma, has_join = gap.take(lasts) & COMMA > 0, phrases.max(joins)
    to_join = in_unit.until(has_join)
    # A list's items all end in commas, but perhaps the last but one.
    breaks = in_unit.count_before(~has_comma)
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
        "negative": phrases.max(analysis.once(negatives)),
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
