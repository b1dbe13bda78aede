"""Columns for words that several feature sets use."""

import numpy as np

from ..crf import Sequences, value_id
from ..text import signs
from ..text.analysis import Analysis
from ..text.spelling import CLITICS
from ..text.tagger import TAG, TAGS
from ..text.word_sets import SET

# Tags that behave alike in speech. A tag that isn't listed is a class of its own.
_CLASSES = ("NN NNS NNP NNPS FW", "VB VBD VBP VBZ", "JJ JJR JJS", "RB RBR RBS", "WDT WP WP$ WRB", "DT PDT")
COARSE = np.array([next((TAG[c.split()[0]] for c in _CLASSES if tag in c.split()), TAG[tag]) for tag in TAGS])
AUXILIARY = len(TAGS)

_PAUSES = (
    signs.DASH | signs.BRACKET | signs.ELLIPSIS,
    signs.COMMA,
    signs.COLON,
    signs.STOP,
    signs.EXCLAMATION,
    signs.QUESTION,
)
_PAUSE_CLASS = np.max(
    [(np.arange(signs.PAUSE + 1) & bits > 0) * (rank + 1) for rank, bits in enumerate(_PAUSES)], axis=0
)

QUESTION_WORDS = ("what", "where", "when", "who", "why", "how")
DECLARATIVE, YES_NO = 0, 1


def within(analysis: Analysis, name: str) -> np.ndarray:
    """[words] Whether each word is in a named set."""
    return (analysis.words["sets"] & SET[name]).astype(bool)


def is_among(analysis: Analysis, *names: str) -> np.ndarray:
    """[words] Whether each, less any clitic, is one of a few words."""
    return np.logical_or.reduce([analysis.words["host"] == value_id(name) for name in names])


def negatives(analysis: Analysis) -> np.ndarray:
    """[words]"""
    return within(analysis, "negative") | (analysis.words["clitic"] == CLITICS.index("n't"))


def coarse_tags(analysis: Analysis) -> np.ndarray:
    """[words] Classes of tags, with the auxiliaries apart from the other verbs."""
    return np.where(within(analysis, "auxiliary"), AUXILIARY, COARSE.take(analysis.tag))


def pauses(analysis: Analysis) -> np.ndarray:
    """[words] The strongest punctuation after each word, from 1; 0 for none."""
    return _PAUSE_CLASS.take(analysis.gap & signs.PAUSE)


def sentence_types(analysis: Analysis) -> np.ndarray:
    """[sentences] Declarative, a yes/no question, or from 2 up, a question by one of QUESTION_WORDS."""
    sentences = analysis.sentences
    first_wh = sentences.argmax(-sentences.before - 1000 * ~within(analysis, "wh"))
    matches = analysis.words["host"].take(first_wh)[:, None] == [value_id(word) for word in QUESTION_WORDS]
    is_wh = matches.any(axis=1) & (sentences.before.take(first_wh) < 3)
    is_question = analysis.gap.take(sentences.lasts) & signs.QUESTION > 0
    return np.where(is_wh, matches.argmax(axis=1) + 2, YES_NO) * is_question


def of_previous(values: np.ndarray, groups: Sequences, stanza: np.ndarray, missing: int) -> np.ndarray:
    """[groups] The value of the group before, in the same stanza. stanza: [words]."""
    owner = stanza.take(groups.starts)
    previous = np.full(groups.count, missing, values.dtype)
    np.copyto(previous[1:], values[:-1], where=owner[1:] == owner[:-1])
    return previous


def last_same(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """[n] The last earlier position of each value in its group, or -1. Groups are runs."""
    order = values.argsort(kind="stable")
    earlier, later = order[:-1], order[1:]
    is_same = (values.take(earlier) == values.take(later)) & (group.take(earlier) == group.take(later))
    previous = np.full(len(values), -1)
    previous[later[is_same]] = earlier[is_same]
    return previous


def bucket(values: np.ndarray) -> np.ndarray:
    """Counts from 0, exact up to 5 and coarser beyond."""
    return _BUCKETS.take(values, mode="clip")


_BUCKETS = np.digitize(np.arange(25), [1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 23])


def tag_flags(names: str) -> np.ndarray:
    """[tags] Which tags are among some names."""
    return np.isin(TAGS, names.split())
