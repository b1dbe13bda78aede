"""The default features for phrase stress and sentence stress."""

import numpy as np

from ..crf import Columns, Sequences
from ..text import signs
from ..text.analysis import Analysis
from ..text.levels import is_content
from ..text.profiles import profiles
from ..text.sentences import following, preceding
from ..text.tagger import TAG
from ..text.word_sets import SET
from .registry import FeatureSet, feature_sets
from .words import coarse_tags, last_same, of_previous, pauses, sentence_types, tag_flags, within

_NOUN = tag_flags("NN NNS NNP NNPS")
_VERB = tag_flags("VB VBD VBG VBN VBP VBZ")
_STRESS_SETS = sum(
    SET[name]
    for name in (
        "time",
        "period",
        "deictic",
        "place",
        "empty",
        "additive",
        "polite",
        "material",
        "reflexive",
        "be",
        "negative",
        "particle",
        "reporting",
    )
)
MEMORY = 2  # sentences for which a word stays given

FUNCTION, NEW, GIVEN, TIME, EMPTY, ASIDE, SECOND = range(7)


def nucleus_columns(analysis: Analysis, phrases: Sequences) -> Columns:
    words, tag, sentences = analysis.words, analysis.tag, analysis.sentences
    coarse, pause, content = analysis.once(coarse_tags), pauses(analysis), is_content(analysis)
    has_next, has_previous = phrases.after > 0, phrases.before > 0
    noun, verb, lemma = _NOUN.take(tag), _VERB.take(tag) & content, words["lemma"]

    earlier = last_same(lemma, analysis.doc)
    age = sentences.owner - sentences.owner.take(earlier)
    given = np.where((earlier < 0) | (age > MEMORY + 2), 0, np.minimum(age, MEMORY + 1) + 1)
    is_given = (given > 0) & (given <= MEMORY + 1)
    # The same frame with one word changed: "the blue pen ... the black pen".
    same_next = following(is_given) & has_next
    differs_before_given = (
        same_next
        & (lemma != lemma.take(following(earlier) - 1, mode="clip"))
        * (1 + (coarse == coarse.take(following(earlier) - 1, mode="clip")))
        > 0
    )
    rival = following(earlier) - 1
    swap = (same_next & ~is_given & (rival >= 0)) * (
        1
        + (coarse == coarse.take(rival, mode="clip"))
        * (analysis.doc == analysis.doc.take(rival, mode="clip"))
    )
    later = np.full(analysis.size + 1, -1)
    later[earlier] = np.arange(analysis.size)
    later = later[:-1]
    returns = (later >= 0) & (sentences.owner.take(later) == sentences.owner)

    types = sentence_types(analysis)
    asked = of_previous(types, sentences, analysis.doc, 8)
    previous_opening = of_previous(
        words["host"].take(sentences.starts)
        + 31 * (following(coarse) * (sentences.after > 0)).take(sentences.starts),
        sentences,
        analysis.doc,
        0,
    )

    in_run = Sequences.from_lasts((pause > 0) | ~has_next)
    after_comma = phrases.count_before(pause > 0) > 0
    after_quote = phrases.count_before(analysis.gap & signs.CLOSING_QUOTE > 0) > 0
    period = within(analysis, "period")
    deictic = within(analysis, "deictic")
    timely = (
        within(analysis, "time")
        | within(analysis, "place")
        | (period & preceding(deictic) & has_previous)
        | (deictic & following(period) & has_next)
    )
    pair = profiles().kind_of_pair(lemma, following(lemma)) * has_next
    second = (
        noun
        & preceding(noun & (pause == 0) & (tag != TAG["NNP"]) & ~within(analysis, "material") & ~period)
        & has_previous
    )
    role = np.select(
        [after_comma | after_quote, timely, within(analysis, "empty"), ~content, is_given, second],
        [ASIDE, TIME, EMPTY, FUNCTION, GIVEN, SECOND],
        NEW,
    )
    fresh = role == NEW
    new_after, new_before = (
        np.minimum(phrases.count_after(fresh), 2),
        np.minimum(phrases.count_before(fresh), 2),
    )
    place = np.arange(analysis.size)
    last_verb = np.maximum.accumulate(np.where(verb, place, -1))
    last_verb_lemma = np.where(place - last_verb <= phrases.before, lemma.take(last_verb), 0) * (
        last_verb >= 0
    )
    last_word = phrases.ends - 1
    last_content = phrases.argmax(content & ~timely & (role != ASIDE))
    roles_after = phrases.count_after(1 << 5 * role)
    tail = sum((roles_after >> 5 * kind & 31 > 0) << kind for kind in range(1, 7))
    return {
        "bias": np.zeros(analysis.size, np.intp),
        "word": words["word"],
        "lemma": lemma,
        "small": np.where(content, coarse, words["word"]),
        "tag": tag,
        "coarse": coarse,
        "usual": words["usual"],
        "sense": words["sense"],
        "sets": words["sets"] & _STRESS_SETS,
        "frequency": words["frequency"],
        "shape": (words["kind"] == ord("P")) + 2 * ((words["kind"] == ord("A")) & (sentences.before > 0)),
        "pause": pause,
        "role": role,
        "tail": tail,
        "given": given,
        "swap": swap,
        "returns": returns + 2 * (following(returns) & has_next),
        "pair": pair,
        "phrasal": profiles().kind_of_pair(last_verb_lemma, lemma)
        // 8
        * (1 + np.minimum(place - last_verb, 3)),
        "after": np.minimum(phrases.after, 4),
        "before": np.minimum(phrases.before, 3),
        "new_after": new_after,
        "new_before": new_before,
        "content_after": np.minimum(phrases.count_after(content), 3),
        "nouns_after": np.minimum(phrases.count_after(noun & fresh), 1),
        "nouns_before": np.minimum(phrases.count_before(noun & fresh), 1),
        "verbs_before": np.minimum(phrases.count_before(verb), 1),
        "type": sentences.spread(np.minimum(types, 2)),
        "asked": sentences.spread(asked),
        "previous_opening": sentences.spread(previous_opening),
        "first_sentence": sentences.spread(asked == 8),
        "first_word": sentences.spread(words["host"].take(sentences.starts)),
        "phrase_opener": phrases.spread(words["host"].take(phrases.starts)),
        "last_word": phrases.spread(np.where(content, coarse, words["host"]).take(last_word)),
        "last_lemma": phrases.spread(lemma.take(last_content)),
        "last_tag": phrases.spread(tag.take(last_content)),
        "happening": phrases.spread(within(analysis, "happening").take(last_content)),
        "negated": np.minimum(
            sentences.count_before(within(analysis, "negative") | (words["clitic"] == 1)), 1
        )
        + 2 * np.minimum(sentences.count_after(within(analysis, "negative")), 1),
        "final": sentences.count_after(~has_next) - has_next == 0,
        "phrases_after": np.minimum(sentences.count_after(~has_next) - has_next, 2),
        "phrase_length": phrases.spread(np.minimum(phrases.lengths, 5)),
        "quoted": (sentences.count_before(analysis.gap & signs.CLOSING_QUOTE > 0) > 0)
        + 2
        * (
            sentences.count_after(analysis.gap & signs.CLOSING_QUOTE > 0)
            + (analysis.gap & signs.CLOSING_QUOTE > 0)
            > 0
        ),
        "ending": sentences.spread(
            (coarse * 64 + preceding(coarse) * (sentences.before > 0)).take(sentences.ends - 1) * 8
            + np.minimum(phrases.before.take(sentences.ends - 1), 3)
        ),
    }


TEMPLATES = (
    "bias",
    "word",
    "tag",
    "role",
    "role tail",
    "coarse tail",
    "role new_after new_before",
    "word after",
    "small new_after",
    "lemma new_after",
    "tag tag[1]",
    "tag[-1] tag",
    "small[-1] small",
    "small small[1]",
    "coarse[-1] coarse coarse[1] new_after",
    "usual tag usual[1] new_after",
    "role[-1] role role[1]",
    "sets new_after",
    "sets[-1] role",
    "role sets[1]",
    "lemma role[1]",
    "role lemma[1]",
    "lemma[-1] role",
    "role[-1] lemma",
    "lemma lemma[1]",
    "sense role[1]",
    "role sense[1]",
    "sense sense[1]",
    "pair coarse",
    "pair[-1] coarse[-1]",
    "shape shape[1] coarse[1]",
    "shape[-1] shape role",
    "given coarse new_after",
    "given asked new_before",
    "swap coarse new_after",
    "returns role new_after",
    "phrasal nouns_before role[-1]",
    "asked role coarse",
    "previous_opening given coarse",
    "previous_opening before given",
    "first_word given coarse",
    "negated given coarse",
    "after content_after coarse",
    "last_word after",
    "last_lemma coarse content_after verbs_before",
    "happening last_tag coarse nouns_before nouns_after",
    "happening coarse sense content_after",
    "type coarse new_after",
    "frequency role new_after",
    "pause role",
    "phrase_opener after given",
)
SENTENCE_TEMPLATES = (
    "bias",
    "phrases_after",
    "phrases_after quoted",
    "phrases_after ending",
    "phrases_after small",
    "final phrase_opener phrase_length",
    "phrases_after role",
    "final lemma",
    "phrases_after type coarse",
)

feature_sets.register("nuclei", func=FeatureSet(nucleus_columns, TEMPLATES))
feature_sets.register("sentence_stress", func=FeatureSet(nucleus_columns, SENTENCE_TEMPLATES))
