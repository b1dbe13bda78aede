"""Features for phrase stress and sentence stress, once the phrases are known."""

from functools import cache, partial

import numpy as np

from ..crf import Columns, Sequences
from ..text.analysis import Analysis
from ..text.profiles import PHRASAL_VERB, profiles
from ..text.sentences import following, preceding
from ..text.signs import CLOSING_QUOTE
from ..text.tagger import TAG
from ..text.word_sets import SET
from ..text.word_stress import is_content
from .context import context_columns
from .feature_set import FeatureSet
from .words import coarse_tags, pauses, tag_flags, within

_NOUN = tag_flags("NN NNS NNP NNPS")
_VERB = tag_flags("VB VBD VBG VBN VBP VBZ")
_SETS = "time period deictic place empty additive polite material reflexive be negative particle reporting"
_SET_BITS = sum(SET[name] for name in _SETS.split())

# Why the stress may pass a word by. It is NEW if there is no reason.
FUNCTION, NEW, GIVEN, TIME, EMPTY, ASIDE, SECOND = range(7)
_CONTENT_ROLES = np.arange(NEW, SECOND + 1)


def _roles(analysis: Analysis, phrases: Sequences, is_given: np.ndarray, noun: np.ndarray) -> np.ndarray:
    pause, period, deictic = analysis.once(pauses), within(analysis, "period"), within(analysis, "deictic")
    has_previous = phrases.before > 0
    when = deictic & following(period) & (phrases.after > 0)  # last week
    modifies = noun & (pause == 0) & (analysis.tag != TAG["NNP"]) & ~within(analysis, "material") & ~period
    # Punctuation inside a phrase sets off a vocative or a reporting clause, unless it parts adjectives.
    sets_off = (pause > 0) & ~((analysis.tag == TAG["JJ"]) & following(analysis.tag == TAG["JJ"]))
    role = np.where(is_given, GIVEN, np.where(noun & preceding(modifies) & has_previous, SECOND, NEW))
    role *= analysis.once(is_content)
    role[within(analysis, "empty")] = EMPTY
    role[within(analysis, "time") | within(analysis, "place") | when | preceding(when)] = TIME
    role[phrases.count_before(sets_off) > 0] = ASIDE
    return role


def nucleus_columns(analysis: Analysis, phrases: Sequences, memory: int) -> Columns:
    words, tag, lemma = analysis.words, analysis.tag, analysis.words["lemma"]
    coarse = analysis.once(coarse_tags)
    content = analysis.once(is_content)
    context = context_columns(analysis, memory)
    noun, verb = _NOUN.take(tag), _VERB.take(tag) & content
    role = _roles(analysis, phrases, (context["given"] > 0) & (context["given"] < 4), noun)
    new, small = role == NEW, np.where(content, coarse, words["word"])
    new_after, new_nouns = phrases.count_after(new), noun & new
    nouns_before, nouns_after = phrases.count_before(new_nouns) > 0, phrases.count_after(new_nouns) > 0

    # The verb that a word may be the particle of, and the last verb, which may tell of an event.
    to_verb = phrases.since(verb)
    phrasal = profiles().kind_of_pair(lemma.take(np.arange(analysis.size) - to_verb), lemma) // PHRASAL_VERB
    last_verb = phrases.argmax(verb)
    verbs = phrases.sum(verb)
    is_subject = noun & ~nouns_after & (to_verb == 0) & phrases.spread(verbs > 0)
    is_predicate = (to_verb + verb > 0) & ~nouns_after & ~noun & phrases.spread(phrases.sum(is_subject) > 0)
    event = is_subject + 2 * is_predicate
    comes_later = phrases.count_after(role[:, None] == _CONTENT_ROLES) > 0  # [words, roles]
    return {
        **context,
        "word": words["word"],
        "lemma": lemma,
        "small": small,
        "tag": tag,
        "coarse": coarse,
        "usual": words["usual"],
        "sense": words["sense"],
        "family": words["family"],
        "sets": words["sets"] & _SET_BITS,
        "name": words["kind"] == ord("P"),
        "pause": analysis.once(pauses) > 0,
        "role": role,
        "later": comes_later.dot(1 << _CONTENT_ROLES),
        "pair": profiles().kind_of_pair(lemma, following(lemma)) * (phrases.after > 0),
        "phrasal": phrasal * np.minimum(to_verb, 3),
        "after": np.minimum(phrases.after, 4),
        "before": np.minimum(phrases.before, 3),
        "new_after": np.minimum(new_after, 2),
        "new_before": np.minimum(phrases.count_before(new), 2),
        "nouns": nouns_before + 2 * nouns_after,
        "event": event,
        "verb": phrases.spread(lemma.take(last_verb)) * (event > 0),
        "verb_form": phrases.spread(tag.take(last_verb) + 64 * within(analysis, "happening").take(last_verb))
        * (event > 0),
        "opener": phrases.spread(
            np.where(content & ~within(analysis, "wh"), coarse, words["host"]).take(phrases.starts)
        ),
    }


TEMPLATES = (
    "word",
    "role later",
    "coarse later",
    "role new_after new_before",
    "word after",
    "tag tag[1]",
    "small[-1] small",
    "small small[1]",
    "usual tag usual[1] new_after",
    "role[-1] role role[1]",
    "sets new_after",
    "role sets[1]",
    "lemma role[1]",
    "role lemma[1]",
    "lemma[-1] role",
    "lemma lemma[1]",
    "sense role[1]",
    "role sense[1]",
    "sense sense[1]",
    "family role[1]",
    "pair coarse",
    "pair[-1] coarse[-1]",
    "name name[1] coarse[1]",
    "given coarse new_after",
    "given asked new_before",
    "swap coarse new_after",
    "returns role new_after",
    "phrasal nouns role[-1]",
    "prompt given coarse",
    "prompt before given",
    "opener coarse nouns",
    "negated given coarse",
    "event verb",
    "event verb_form type",
    "type coarse new_after",
    "pause role",
)


def sentence_columns(analysis: Analysis, phrases: Sequences) -> Columns:
    sentences, coarse = analysis.sentences, analysis.once(coarse_tags)
    to_come = sentences.count_after(phrases.before == 0)
    quote = analysis.gap & CLOSING_QUOTE > 0
    last_length = phrases.before.take(sentences.lasts)
    ending = (coarse + 64 * preceding(coarse)).take(sentences.lasts) * (last_length > 0) * 8 + np.minimum(
        last_length, 3
    )
    return {
        "to_come": np.minimum(to_come, 2),
        "lemma": analysis.words["lemma"],
        "coarse": coarse,
        "quoted": (sentences.count_before(quote) > 0) + 2 * (sentences.count_after(quote) + quote > 0),
        "opener": phrases.spread(analysis.words["host"].take(phrases.starts)),
        "length": phrases.spread(np.minimum(phrases.lengths, 5)),
        "ending": sentences.spread(ending),
        "pause": sentences.spread(analysis.once(pauses).take(sentences.lasts)),
    }


SENTENCE_TEMPLATES = (
    "to_come",
    "to_come quoted",
    "to_come ending",
    "to_come pause coarse",
    "to_come opener length",
    "to_come lemma",
)

SENTENCE_STRESS = FeatureSet(sentence_columns, SENTENCE_TEMPLATES)


@cache
def staged_nuclei(memory: int = 4) -> FeatureSet:
    return FeatureSet(partial(nucleus_columns, memory=memory), TEMPLATES)
