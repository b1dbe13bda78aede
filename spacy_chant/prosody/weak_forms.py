"""Which function words are weak where they stand. lexicon/data/weak_forms.tsv lists them by class."""

from functools import cache

import numpy as np

from ..crf import Sequences, value_id
from ..crf.index import Index
from ..features.words import tag_flags, within
from ..lexicon.wordlists import rows
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import QUESTION
from ..text.tagger import TAG

STRONG, WEAK, SPECIAL = range(3)
_CLASSES = (
    "link",
    "preposition",
    "auxiliary",
    "do",
    "have",
    "pronoun",
    "his",
    "you",
    "that",
    "some",
    "there",
)
_FINITE, _PAST, _PLAIN_VERB = tag_flags("VBD VBP VBZ MD"), tag_flags("VBN VBD"), tag_flags("VB VBP")
_LINK, _JOINING = tag_flags("IN TO CC WRB"), tag_flags("IN WDT")
_NOUN_GROUP = tag_flags("NN NNS NNP NNPS JJ JJR JJS CD VBG VBN")
_SUBJECT, _SMALL_SUBJECT = tag_flags("PRP PRP$ DT NN NNS NNP NNPS JJ CD"), tag_flags("PRP PRP$ DT")
_TO, _HAD = value_id("to"), value_id("had")


@cache
def _listed() -> tuple[Index, np.ndarray, np.ndarray]:
    """The words' ids, and by row from 1 their classes and their three forms."""
    listed = sorted(rows("weak_forms"), key=lambda row: value_id(row[0]))
    classes = np.array([-1, *(_CLASSES.index(row[1]) for row in listed)])
    forms = np.array([[""] * 3, *([*row[2:], row[3]][:3] for row in listed)], object)
    return Index(np.array([value_id(row[0]) for row in listed], np.uint32)), classes, forms


def function_words(
    analysis: Analysis, is_stressed: np.ndarray, ends: np.ndarray, before_vowel: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The listed words, and the phones of each. Arguments are [words]. ends: the last before each pause."""
    index, classes, forms = _listed()
    words, runs = analysis.words, Sequences.from_lasts(ends)
    entry = index.rows(words["word"].astype(np.uint32)) * (words["n_syllables"] == 1)  # not "the US"
    entry[list(analysis.spellings)] = 0
    at = entry.nonzero()[0]
    kind = classes.take(entry.take(at))

    allowed = _can_be_weak(analysis, runs)
    is_weak = np.array([allowed[name] for name in _CLASSES])[kind, at] & ~is_stressed.take(at)
    # The special forms: "the" and "to" before a vowel, "he" with its h first in a phrase, and "have to".
    is_pronoun = (kind == _CLASSES.index("pronoun")) | (kind == _CLASSES.index("his"))
    is_have = kind == _CLASSES.index("have")
    is_special = is_weak & ~is_have & np.where(is_pronoun, runs.before.take(at) == 0, before_vowel.take(at))
    is_special |= is_have & (following(words["word"] == _TO) & ~ends & (words["word"] != _HAD)).take(at)
    return at, forms[entry.take(at), np.where(is_special, SPECIAL, is_weak * WEAK)]


def _can_be_weak(analysis: Analysis, runs: Sequences) -> dict[str, np.ndarray]:
    """[words] For each class, whether a word of it could be weak in each place."""
    tag, sentences, goes_on = analysis.tag, analysis.sentences, runs.after > 0
    next_tag, is_auxiliary, is_wh = following(tag), within(analysis, "auxiliary"), within(analysis, "wh")
    after_pronoun = preceding(tag == TAG["PRP"]) & (runs.before > 0)
    is_pronoun, is_asked = tag == TAG["PRP"], sentences.any(analysis.gap & QUESTION > 0)

    # "What are you looking at now?", "where it was yesterday": what should follow has gone before.
    has_gap = sentences.count_before(is_wh) > 0
    adverbial_next = following(
        within(analysis, "time")
        | (within(analysis, "deictic") & following(within(analysis, "period")) & goes_on)
    )
    is_cut_off = (next_tag == TAG["CC"]) | (has_gap & adverbial_next)
    helper_next = following(is_auxiliary & _FINITE.take(tag) & (tag != TAG["VBP"]))
    verb_next = following(_FINITE.take(tag) & (is_auxiliary | (analysis.words["usual"] > TAG["VB"] + 1)))
    is_stranded = (
        is_cut_off | helper_next | (verb_next & (tag != TAG["TO"])) | (has_gap & _LINK.take(next_tag))
    )

    opens_question = (runs.before == 0) | ((runs.count_before(is_wh) > 0) & ~after_pronoun)
    is_inverted = is_asked & opens_question & _SUBJECT.take(next_tag) & (runs.count_before(is_auxiliary) == 0)
    is_past = _PAST.take(tag) & (analysis.words["usual"] != TAG["JJ"] + 1)
    is_perfect = following(is_past) | ((next_tag == TAG["RB"]) & following(is_past, 2) & (runs.after > 1))
    is_perfect |= is_inverted & (runs.count_after(is_past | _PLAIN_VERB.take(tag)) > 0)
    before_noun = _NOUN_GROUP.take(next_tag)
    joins = (_JOINING.take(tag) & (runs.before > 0)) | (_SMALL_SUBJECT.take(next_tag) & ~is_asked)
    is_place = following(is_pronoun) | preceding((tag <= TAG["NNPS"]) | (tag == TAG["RP"])) & (
        runs.before > 0
    )
    anywhere = np.ones(analysis.size, bool)
    return {
        "link": goes_on,
        "preposition": goes_on & ~is_stranded,
        "auxiliary": goes_on & (tag > TAG["NNPS"]) & ~(after_pronoun & is_cut_off) & (next_tag != TAG["MD"]),
        "do": goes_on & is_inverted,
        "have": goes_on & is_perfect,
        "pronoun": anywhere,
        "his": goes_on & (before_noun | (next_tag == TAG["RB"])),
        "you": anywhere,
        "that": goes_on & joins,
        "some": goes_on & before_noun & (sentences.before > 0),
        "there": goes_on & ((tag == TAG["EX"]) | following(within(analysis, "be"))) & ~is_place,
    }
