"""Tags, lemmas and sentences: the host pipeline's where the Doc has them, else our own. None is written back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..crf import Sequences, value_id
from ..lexicon import fold
from .sentences import following
from .signs import PAUSE
from .tagger import TAG, tag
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
    sentence = opens.cumsum().take(first_token)
    return np.where(tokens.docs.sum(is_set)[doc] > 0, sentence != following(sentence), ends)


def word_tags(analysis: "Analysis", clitic_rows: np.ndarray, pause_rows: np.ndarray) -> np.ndarray:
    """[words] Indices into TAGS."""
    words, hashes = analysis.words, analysis.tokens.tag
    given = np.full(analysis.size, -1)
    if hashes.any():
        # A hyphenated word goes by its last part, and any other by its first.
        token = np.where(
            words["head"] != words["host"], analysis.tokens.at(analysis.end - 1), analysis.first_token
        )
        distinct, which = np.unique(hashes.take(token), return_inverse=True)
        given = np.array([_TAG_BY_HASH.get(value, -1) for value in distinct.tolist()], np.intp).take(which)
    if not (given < 0).any():
        return given
    # The tagger reads what the treebank has: a word, then its clitic, then its punctuation.
    rows = np.empty((analysis.size, 3), np.intp)
    rows[:, 0] = analysis.row
    rows[:, 1] = clitic_rows.take(words["clitic"])
    rows[:, 2] = pause_rows.take(analysis.gap & PAUSE)
    counts = 1 + (rows[:, 1] >= 0) + (rows[:, 2] >= 0)
    tags = tag(rows[rows >= 0], Sequences(analysis.sentences.sum(counts)), analysis.items)
    return np.where(given < 0, tags.take(counts.cumsum() - counts), given)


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
