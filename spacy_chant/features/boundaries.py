"""The default features for phrase boundaries."""

import numpy as np

from ..crf import Columns, Sequences
from ..text import signs
from ..text.analysis import Analysis
from ..text.levels import is_content
from ..text.profiles import profiles
from ..text.sentences import following, preceding
from ..text.tagger import TAG, TAGS
from .registry import FeatureSet, feature_sets
from .words import bucket, coarse_tags, pauses, tag_flags, within

_FINITE = tag_flags("VBD VBP VBZ MD")
_VERB = tag_flags("VB VBD VBG VBN VBP VBZ MD")
_LINK = tag_flags("IN TO CC WDT WP WRB WP$")
_NOUN = tag_flags("NN NNS NNP NNPS PRP CD")
_OPENS_NOUN_PHRASE = tag_flags("DT PDT PRP PRP$ EX")


def boundary_columns(analysis: Analysis) -> Columns:
    words, tag, sentences = analysis.words, analysis.tag, analysis.sentences
    pause, coarse, syllables = pauses(analysis), analysis.once(coarse_tags), analysis.syllables.lengths
    is_last = (pause > 0) | (sentences.after == 0)
    runs = Sequences.from_lasts(is_last)  # from one punctuation mark to the next
    finite = _FINITE.take(tag) | (words["clitic"] > 2)
    verb = _VERB.take(tag) | finite
    # A stretch starts at each linking word or finite verb, and so is about one constituent.
    opens = (_LINK.take(tag) & (words["host"] != _OF)) | (finite & ~preceding(verb))
    stretches = Sequences.from_lasts(is_last | following(opens))
    next_length = following(stretches.after + 1) * ~is_last
    clauses = Sequences.from_lasts(
        is_last | following(within(analysis, "subordinator") | within(analysis, "wh") | (tag == TAG["CC"]))
    )
    verb_ahead = np.minimum(runs.count_after(finite), 2)
    # Chunks: noun groups, verb groups and single other words.
    goes_on = (
        (coarse == following(coarse))
        | (verb & following(verb))
        | (
            ~verb
            & ~_LINK.take(tag)
            & ~_NOUN.take(tag)
            & (coarse != TAG["RB"])
            & (coarse != TAG["RP"])
            & following(~verb & ~_LINK.take(tag) & ~_OPENS_NOUN_PHRASE.take(tag))
        )
    )
    chunks = Sequences.from_lasts(is_last | ~goes_on)
    head = np.where(
        _LINK.take(tag), words["host"], np.where(verb, 100 + finite, np.where(_NOUN.take(tag), 102, coarse))
    )
    chunk = head.take(chunks.ends - 1)
    chunk = np.where(chunks.sum(finite) > 0, 101, chunk)
    left = runs.sum(np.zeros(analysis.size, np.intp))
    chunk_runs = Sequences.from_ids(runs.owner.take(chunks.starts))

    def ahead(k):
        return chunks.spread(following(chunk, k) * (chunk_runs.after >= k)) * (chunks.after == 0)

    def behind(k):
        return chunks.spread(preceding(chunk, k) * (chunk_runs.before >= k)) * (chunks.after == 0)

    return {
        "bias": np.zeros(analysis.size, np.intp),
        "word": words["word"],
        "small": np.where(is_content(analysis) & ~within(analysis, "wh"), coarse, words["host"]),
        "tag": tag,
        "coarse": coarse,
        "sense": words["sense"],
        "pause": pause + 8 * (analysis.gap & signs.CLOSING_QUOTE > 0),
        "before": bucket(runs.before),
        "after": bucket(runs.after),
        "near_before": np.minimum(runs.before, 4),
        "near_after": np.minimum(runs.after, 5),
        "syllables_before": bucket((runs.count_before(syllables) + syllables) // 2),
        "syllables_after": bucket(runs.count_after(syllables) // 2),
        "left": np.minimum(sentences.after, 4),
        "syllables": np.minimum(syllables, 3),
        "stretch": np.minimum(stretches.before, 5),
        "next_stretch": np.minimum(next_length, 6),
        "clause_before": np.minimum(clauses.before, 7),
        "clause_after": np.minimum(following(clauses.after + 1) * ~is_last, 7),
        "clause_verb": (clauses.count_before(finite) + finite > 0)
        + 2 * (following(clauses.count_after(finite) + finite > 0) & ~is_last),
        "verb_behind": np.minimum(runs.count_before(finite) + finite, 2),
        "verb_ahead": verb_ahead,
        "stretch_ends_in_verb": following(
            stretches.spread(following(finite)[stretches.ends - 1] & ~is_last[stretches.ends - 1])
        )
        & ~is_last,
        "opener": runs.spread(head.take(runs.starts)),
        "chunk0": chunks.spread(chunk) * (chunks.after == 0),
        "chunk1": ahead(1),
        "chunk2": ahead(2),
        "chunk3": ahead(3),
        "back1": behind(1),
        "back2": behind(2),
        "reports": np.minimum(sentences.count_after(within(analysis, "reporting")), 1),
        "tail": np.where(following(within(analysis, "polite")), 1, 2 * following(words["kind"] == ord("P"))),
        "pair": profiles().kind_of_pair(words["lemma"], following(words["lemma"])) * ~is_last,
    }


from ..crf import value_id

_OF = value_id("of")

TEMPLATES = (
    "bias",
    "pause",
    "word",
    "word[1]",
    "tag",
    "tag[1]",
    "coarse coarse[1]",
    "small small[1]",
    "coarse small[1]",
    "small[1] coarse[2]",
    "small[1] tag[2]",
    "coarse[-1] coarse coarse[1]",
    "coarse coarse[1] coarse[2]",
    "before",
    "after",
    "syllables_before",
    "syllables_after",
    "near_before near_after",
    "coarse[1] near_before",
    "coarse[1] near_after",
    "small[1] near_after",
    "coarse[1] next_stretch",
    "coarse[1] stretch",
    "coarse[1] clause_before",
    "coarse[1] clause_after clause_verb",
    "small[1] clause_verb",
    "coarse[1] verb_behind verb_ahead",
    "coarse[1] stretch_ends_in_verb",
    "coarse[1] opener verb_behind",
    "chunk0 chunk1 chunk2",
    "chunk1 chunk2 chunk3",
    "back1 chunk0 chunk1",
    "syllables coarse",
    "sense coarse[1]",
    "pair",
    "pause left tail",
    "pause reports",
    "pause coarse coarse[1]",
    "pause word[1]",
    "pause near_before near_after",
)

feature_sets.register("boundaries", func=FeatureSet(boundary_columns, TEMPLATES))
