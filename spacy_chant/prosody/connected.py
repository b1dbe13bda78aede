"""Each word's sounds as it is said where it stands, and which words run into the next."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..crf import Sequences, value_id
from ..crf.index import Index
from ..features.words import tag_flags, within
from ..lexicon.ipa import is_vowel
from ..lexicon.wordlists import rows
from ..text.analysis import Analysis
from ..text.sentences import following, preceding
from ..text.signs import PAUSE, QUESTION
from ..text.spelling import UPPER
from ..text.tagger import TAG
from ..text.word_stress import has_word_stress

OWN, UNSTRESSED, STRONG, WEAK, SPECIAL = range(5)  # the forms of a word; the last three are weak_forms.tsv's
_CLASSES = (
    "",
    "link",
    "preposition",
    "auxiliary",
    "do",
    "have",
    "pronoun",
    "you",
    "his",
    "that",
    "some",
    "there",
)
_FINITE = tag_flags("VBD VBP VBZ MD")
_LINK = tag_flags("IN TO CC WRB")
_NOUN_GROUP = tag_flags("NN NNS NNP NNPS JJ JJR JJS CD VBG VBN")
_SUBJECT = tag_flags("PRP PRP$ DT NN NNS NNP NNPS JJ CD")
_PAST = tag_flags("VBN VBD")
_TO = value_id("to")


class Connected(NamedTuple):
    said: np.ndarray  # [words] strings of ARPAbet
    linked: np.ndarray  # [words]


@cache
def _listed() -> tuple[Index, np.ndarray, list[list[str]]]:
    """The words' ids, and by row from 1 their classes and forms."""
    listed = sorted(rows("weak_forms"), key=lambda row: value_id(row[0]))
    forms = [[], *([*row[2:], row[3]][:3] for row in listed)]
    classes = np.array([0, *(_CLASSES.index(row[1]) for row in listed), 0])
    return Index(np.array([value_id(row[0]) for row in listed], np.uint32)), classes, forms


def connected_speech(analysis: Analysis, is_stressed: np.ndarray, ends: np.ndarray) -> Connected:
    """is_stressed: [words] with a nucleus or a beat. ends: [words] the last of each phrase or line."""
    ends = ends | (analysis.gap & PAUSE > 0) | (analysis.sentences.after == 0)
    index, classes, forms = _listed()
    entry = index.rows(analysis.words["word"].astype(np.uint32))
    entry[list(analysis.spellings)] = 0
    entry *= (analysis.words["n_syllables"] == 1) | (analysis.words["shape"] & UPPER == 0)  # the US

    own_rows, which = np.unique(analysis.row, return_inverse=True)
    own = [analysis.items.pronunciations[row].phones for row in own_rows.tolist()]
    before_vowel = (
        following(np.array([phones[:1] in "AEIOU" and phones != "" for phones in own]).take(which)) & ~ends
    )
    form = _forms(analysis, classes.take(entry), is_stressed, ends, before_vowel)

    keys, firsts, which_key = np.unique(which * 5 + form, return_index=True, return_inverse=True)
    said = [
        forms[listed][chosen - STRONG]
        if chosen >= STRONG
        else _unstressed(own[word])
        if chosen
        else own[word]
        for word, chosen, listed in zip(
            (keys // 5).tolist(), (keys % 5).tolist(), entry.take(firsts).tolist()
        )
    ]
    return Connected(np.array(said, object).take(which_key), _links(said, which_key) & ~ends)


def _unstressed(phones: str) -> str:
    """Only the weak forms have schwa, so the vowels that would become it keep a light stress."""
    return phones.replace("AH1", "AH2").replace("ER1", "ER2").replace("1", "0")


def _links(said: list[str], which: np.ndarray) -> np.ndarray:
    """[words] A word runs into a vowel, and into the consonant that it ends with. Affricates are said twice."""
    first, last = (
        [phones.partition(" ")[0] for phones in said],
        [phones.rpartition(" ")[2] for phones in said],
    )
    opens = np.array([-1 if is_vowel(phone) else hash(phone) for phone in first]).take(which)
    closes = np.array([0 if phone in ("", "CH", "JH") else hash(phone) for phone in last]).take(which)
    has_sound = np.array([phones != "" for phones in said]).take(which)
    return has_sound & following(has_sound) & ((following(opens) == -1) | (following(opens) == closes))


def _forms(
    analysis: Analysis,
    classes: np.ndarray,
    is_stressed: np.ndarray,
    ends: np.ndarray,
    before_vowel: np.ndarray,
) -> np.ndarray:
    """[words] Whether each has its strong form, its weak one, or that of a special place."""
    tag, sentences, runs = analysis.tag, analysis.sentences, Sequences.from_lasts(ends)
    next_tag, is_auxiliary, is_wh = following(tag), within(analysis, "auxiliary"), within(analysis, "wh")
    is_first, is_asked = runs.before == 0, sentences.any(analysis.gap & QUESTION > 0)
    verb_next = _FINITE.take(next_tag) & following(is_auxiliary | (analysis.words["usual"] > TAG["VB"] + 1))
    # "What are you looking at now?", "where it was yesterday": its object has gone before.
    has_gap = sentences.count_before(is_wh) > 0
    adverbial_next = following(
        within(analysis, "time") | within(analysis, "deictic") & following(within(analysis, "period"))
    )
    is_stranded = (verb_next & (analysis.words["word"] != _TO)) | following(
        is_auxiliary & _FINITE.take(tag) & (tag != TAG["VBP"])
    )
    is_stranded |= (next_tag == TAG["CC"]) | (has_gap & (_LINK.take(next_tag) | adverbial_next))
    is_inverted = (
        is_first | preceding(is_wh) | (runs.count_before(is_wh) > 0) & ~preceding(tag == TAG["PRP"])
    ) & is_asked
    is_inverted &= _SUBJECT.take(next_tag) & (runs.count_before(is_auxiliary) == 0)
    is_elided = preceding(tag == TAG["PRP"]) & ((next_tag == TAG["CC"]) | (has_gap & adverbial_next))
    is_past = _PAST.take(tag) & (analysis.words["usual"] != TAG["JJ"] + 1)
    is_perfect = following(is_past) | (following(tag == TAG["RB"]) & following(is_past, 2))
    is_perfect |= is_inverted & (runs.count_after(is_past | (tag == TAG["VB"]) | (tag == TAG["VBP"])) > 0)
    before_noun = _NOUN_GROUP.take(next_tag)

    can_be_weak = {
        "link": ~ends,
        "preposition": ~ends & ~is_stranded,
        "auxiliary": ~ends & ~is_elided & (tag > TAG["NNPS"]),
        "do": ~ends & is_inverted,
        "have": ~ends & is_perfect,
        "pronoun": True,
        "you": True,
        "his": ~ends & (before_noun | (next_tag == TAG["RB"])),
        "that": ~ends & ((tag == TAG["IN"]) | (tag == TAG["WDT"])) & ~is_first
        | ~ends & following(_SUBJECT.take(tag) & (tag > TAG["WRB"])) & ~is_asked,
        "some": ~ends & before_noun & (sentences.before > 0),
        "there": ~ends
        & ((tag == TAG["EX"]) | following(within(analysis, "be")))
        & ~following(tag == TAG["PRP"]),
    }
    is_weak = np.zeros(analysis.size, bool)
    for name, allowed in can_be_weak.items():
        is_weak |= (classes == _CLASSES.index(name)) & allowed
    is_weak &= ~is_stressed
    is_pronoun, is_have = (
        np.isin(classes, [_CLASSES.index("pronoun"), _CLASSES.index("his")]),
        classes == _CLASSES.index("have"),
    )
    is_special = np.where(is_pronoun, is_first, before_vowel & ~is_have) & is_weak
    is_special |= (
        is_have
        & following(analysis.words["word"] == _TO)
        & ~ends
        & (analysis.words["suffix"] & 0xFF != ord("d"))
    )
    is_light = ~analysis.once(has_word_stress) & ~is_stressed
    return np.select([is_special, is_weak, classes > 0, is_light], [SPECIAL, WEAK, STRONG, UNSTRESSED], OWN)
