"""Features for phrase boundaries. A row is the gap after a word.

There is no parser, so the shape of a sentence is read off its tags at three sizes: runs between punctuation
marks, clauses, and chunks.
"""

import numpy as np

from ..crf import Columns, Sequences, value_id
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import CLOSING_QUOTE
from ..text.spelling import CLITICS
from ..text.tagger import TAG
from ..text.word_stress import is_content
from .feature_set import FeatureSet
from .words import bucket, coarse_tags, pauses, tag_flags, within

_FINITE = tag_flags("VBD VBP VBZ MD")
_VERB = tag_flags("VB VBD VBG VBN VBP VBZ MD")
_LINK = tag_flags("IN TO CC WDT WP WRB WP$")
_NOUN = tag_flags("NN NNS NNP NNPS PRP CD")
_MODIFIER = ~(_VERB | _LINK | _NOUN | tag_flags("RB RBR RBS RP"))
_TAKES_MODIFIER = ~(_VERB | _LINK | tag_flags("DT PDT PRP PRP$ EX"))
_FIRST_VERB_CLITIC = CLITICS.index("'m")
_OF = value_id("of")
_VERB_GROUP, _FINITE_GROUP, _NOUN_GROUP = 100, 101, 102


def _chunk_columns(analysis: Analysis, runs: Sequences, finite: np.ndarray, verb: np.ndarray) -> Columns:
    """At the end of each noun group, verb group or other word: what it is, and what its neighbours are."""
    tag, coarse = analysis.tag, analysis.once(coarse_tags)
    goes_on = (coarse == following(coarse)) | (verb & following(verb))
    goes_on |= _MODIFIER.take(tag) & following(_TAKES_MODIFIER.take(tag))
    is_last = (runs.after == 0) | ~goes_on
    chunks = Sequences.from_lasts(is_last)
    head = np.where(verb, _VERB_GROUP, np.where(_NOUN.take(tag), _NOUN_GROUP, coarse))
    head = np.where(_LINK.take(tag), analysis.words["host"], head)
    kinds = np.where(chunks.sum(finite), _FINITE_GROUP, head.take(chunks.lasts)) + 1
    in_run = Sequences.from_ids(runs.owner.take(chunks.starts))
    around = np.zeros((5, analysis.size), np.int64)
    ahead = [following(kinds, distance) * (in_run.after >= distance) for distance in (1, 2, 3)]
    around[:, chunks.lasts] = preceding(kinds) * (in_run.before > 0), kinds, *ahead
    return {
        **dict(zip(("back", "chunk", "next1", "next2", "next3"), around)),
        "opener": runs.spread(head.take(runs.starts)),
    }


def boundary_columns(analysis: Analysis) -> Columns:
    words, tag, sentences = analysis.words, analysis.tag, analysis.sentences
    pause, coarse, syllables = analysis.once(pauses), analysis.once(coarse_tags), analysis.syllables.lengths
    goes_on = (pause == 0) & (sentences.after > 0)
    finite = _FINITE.take(tag) | (words["clitic"] >= _FIRST_VERB_CLITIC)
    verb, is_wh = _VERB.take(tag) | finite, within(analysis, "wh")
    runs = Sequences.from_lasts(~goes_on)
    # A stretch starts at each linking word or finite verb, and so is about one constituent.
    to_verb = runs.until(finite)
    joins_nouns = (tag == TAG["CC"]) & ~following(verb) & ((to_verb == 0) | (to_verb > 4))
    opens = (_LINK.take(tag) & (words["host"] != _OF) & ~joins_nouns) | (finite & ~preceding(verb))
    stretches = Sequences.from_lasts(~goes_on | following(opens))
    clauses = Sequences.from_lasts(
        ~goes_on | following(within(analysis, "subordinator") | is_wh | (tag == TAG["CC"]))
    )
    ends_in_verb = stretches.spread((following(finite) & goes_on).take(stretches.lasts))
    verb_in_next = following(clauses.count_after(finite) + finite > 0) & goes_on
    return {
        "word": words["word"],
        "small": np.where(analysis.once(is_content) & ~is_wh, coarse, words["host"]),
        "tag": tag,
        "coarse": coarse,
        "pause": pause + 8 * (analysis.gap & CLOSING_QUOTE > 0),
        "before": np.minimum(runs.before, 4),
        "after": np.minimum(runs.after, 5),
        "syllables_before": bucket((runs.count_before(syllables) + syllables) // 2),
        "syllables_after": bucket(runs.count_after(syllables) // 2),
        "left": np.minimum(sentences.after, 4),
        "next_stretch": np.minimum(following(stretches.after + 1) * goes_on, 6),
        "next_is_subject": following(ends_in_verb) & goes_on,
        "clause_before": np.minimum(clauses.before, 7),
        "clause_after": np.minimum(following(clauses.after + 1) * goes_on, 7),
        "clause_verbs": (clauses.count_before(finite) + finite > 0) + 2 * verb_in_next,
        "verbs_behind": np.minimum(runs.count_before(finite) + finite, 2),
        "verbs_ahead": np.minimum(runs.count_after(finite), 2),
        "reports": np.minimum(sentences.until(within(analysis, "reporting")), 4),
        "address": np.where(within(analysis, "polite"), 1, 2 * (words["kind"] == ord("P"))),
        "commas": np.minimum(sentences.count_before(pause > 0), 1)
        + 2 * (sentences.count_before(verb) + verb > 0),
        **_chunk_columns(analysis, runs, finite, verb),
    }


TEMPLATES = (
    "word[1]",
    "tag",
    "small small[1]",
    "coarse small[1]",
    "small[1] tag[2]",
    "coarse[-1] coarse coarse[1]",
    "coarse coarse[1] coarse[2]",
    "syllables_before",
    "syllables_after",
    "before after",
    "coarse[1] before",
    "small[1] after",
    "coarse[1] next_stretch",
    "coarse[1] before next_stretch",
    "coarse[1] clause_before",
    "coarse[1] clause_after clause_verbs",
    "coarse[1] verbs_behind verbs_ahead",
    "coarse[1] next_is_subject",
    "coarse[1] opener verbs_behind",
    "chunk next1 next2",
    "next1 next2 next3",
    "back chunk next1",
    "pause",
    "pause left address[1]",
    "pause reports",
    "pause coarse coarse[1]",
    "pause commas left",
)

BOUNDARIES = FeatureSet(boundary_columns, TEMPLATES)
