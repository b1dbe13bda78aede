"""Tags, lemmas and sentences: the host pipeline's where the Doc has them, else our own. None is written back."""

from collections.abc import Sequence
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..crf import Sequences, running_sum, value_id
from ..lexicon import fold
from .sentences import following
from .signs import PAUSE
from .table import ranges
from .tagger import REACH, TAG, tag
from .tokens import Tokens

if TYPE_CHECKING:
    from .analysis import Analysis

_TAG_BY_HASH = {get_string_id(name): index for name, index in TAG.items()} | {get_string_id("$"): TAG["CD"]}


def host_sentence_ends(
    ends: np.ndarray, tokens: Tokens, first_token: np.ndarray, doc: np.ndarray
) -> np.ndarray:
    """[words] `ends`, replaced in each Doc that has sentences of its own."""
    is_set = tokens.sentence_start != 0
    is_set[tokens.docs.starts] = False
    if not is_set.any():
        return ends
    opens = tokens.sentence_start == 1
    opens[tokens.docs.starts] = True
    sentence = running_sum(opens).take(first_token)
    return np.where(tokens.docs.sum(is_set)[doc] > 0, sentence != following(sentence), ends)


def word_tags(analysis: "Analysis", words: np.ndarray | slice, sequences: Sequences) -> np.ndarray:
    """Indices into TAGS for some words, which divide into sentences or parts of sentences."""
    hashes, runs, given = analysis.tokens.tag, analysis.runs, None
    if hashes.any():
        # A hyphenated word goes by its last part, and any other by its first.
        is_hyphenated = analysis.words["head"][words] != analysis.words["host"][words]
        token = np.where(
            is_hyphenated, analysis.tokens.at(analysis.end[words] - 1), analysis.first_token[words]
        )
        given = np.fromiter(map(_TAG_BY_HASH.get, hashes.take(token).tolist(), repeat(-1)), np.intp)
        if (given >= 0).all():
            return given
    # The tagger reads what the treebank has: a word, then its clitic, then its punctuation.
    rows = np.empty((sequences.size, 3), np.intp)
    rows[:, 0] = analysis.row[words]
    rows[:, 1] = runs.clitic_rows.take(analysis.words["clitic"][words])
    rows[:, 2] = runs.pause_rows.take(analysis.gap[words] & PAUSE)
    counts = 1 + (rows[:, 1] >= 0) + (rows[:, 2] >= 0)
    items = rows.take((rows.ravel() >= 0).nonzero()[0])
    tags = tag(items, Sequences(sequences.sum(counts)), runs.items).take(running_sum(counts) - counts)
    return tags if given is None else np.where(given < 0, tags, given)


def tags_of_few(analysis: "Analysis", words: np.ndarray) -> np.ndarray:
    """The same tags as `word_tags` gives these words among all the others, from only their surroundings."""
    before = np.minimum(analysis.sentences.before.take(words), REACH)
    windows = Sequences(before + 1 + np.minimum(analysis.sentences.after.take(words), REACH))
    return word_tags(analysis, ranges(words - before, windows.lengths), windows).take(windows.starts + before)


def host_lemmas(analysis: "Analysis", docs: Sequence[Doc]) -> np.ndarray:
    """[words] Lemma ids."""
    words, hashes = analysis.words, analysis.tokens.lemma
    if not hashes.any():
        return words["lemma"]
    token = analysis.first_token
    given = hashes.take(token)
    _, first, which = np.unique(given, return_index=True, return_inverse=True)
    ids = [value_id(fold(lemma)) for lemma in analysis.tokens.strings(docs, hashes, token[first])]
    return np.where(
        (given != 0) & (words["head"] == words["host"]), np.array(ids, np.int64).take(which), words["lemma"]
    )
