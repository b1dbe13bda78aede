"""Tags and lemmas: the host pipeline's where the Doc has them, else our own. None is written back."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..crf import Sequences, running_sum, value_id
from ..lexicon import fold
from .growing import ranges
from .signs import PAUSE
from .spoken_words import SpokenWords
from .tagger import REACH, TAG, tag

_TAG_BY_HASH = {get_string_id(name): index for name, index in TAG.items()} | {get_string_id("$"): TAG["CD"]}


def all_tags(spoken: SpokenWords) -> np.ndarray:
    return word_tags(spoken, slice(None), spoken.sentences)


def word_tags(spoken: SpokenWords, words: np.ndarray | slice, sequences: Sequences) -> np.ndarray:
    """Indices into TAGS for some words, which divide into sentences or parts of sentences."""
    hashes, runs, given = spoken.tokens.tag, spoken.runs, None
    if hashes.any():
        # A hyphenated word goes by its last part, and any other by its first.
        is_hyphenated = spoken.words["head"][words] != spoken.words["host"][words]
        token = np.where(is_hyphenated, spoken.tokens.at(spoken.end[words] - 1), spoken.first_token[words])
        given = np.fromiter(map(_TAG_BY_HASH.get, hashes.take(token).tolist(), repeat(-1)), np.intp)
        if (given >= 0).all():
            return given
    # The tagger reads what the treebank has: a word, then its clitic, then its punctuation.
    rows = np.empty((sequences.size, 3), np.intp)
    rows[:, 0] = spoken.row[words]
    rows[:, 1] = runs.clitic_rows.take(spoken.words["clitic"][words])
    rows[:, 2] = runs.pause_rows.take(spoken.gap[words] & PAUSE)
    counts = 1 + (rows[:, 1] >= 0) + (rows[:, 2] >= 0)
    items = rows.take((rows.ravel() >= 0).nonzero()[0])
    tags = tag(items, Sequences.of(sequences.sum(counts)), runs.items).take(running_sum(counts) - counts)
    return tags if given is None else np.where(given < 0, tags, given)


def tags_of_few(spoken: SpokenWords, words: np.ndarray) -> np.ndarray:
    """The same tags as `word_tags` gives these words among all the others, from only their surroundings."""
    before = np.minimum(spoken.sentences.before.take(words), REACH)
    windows = Sequences(before + 1 + np.minimum(spoken.sentences.after.take(words), REACH))
    return word_tags(spoken, ranges(words - before, windows.lengths), windows).take(windows.starts + before)


def host_lemmas(spoken: SpokenWords, docs: Sequence[Doc]) -> np.ndarray:
    """[words] Lemma ids."""
    words, hashes = spoken.words, spoken.tokens.lemma
    if not hashes.any():
        return words["lemma"]
    token = spoken.first_token
    given = hashes.take(token)
    _, first, which = np.unique(given, return_index=True, return_inverse=True)
    ids = [value_id(fold(lemma)) for lemma in spoken.tokens.strings(docs, hashes, token[first])]
    return np.where(
        (given != 0) & (words["head"] == words["host"]), np.array(ids, np.int64).take(which), words["lemma"]
    )
