"""What the sentences before have already said or asked."""

import numpy as np

from ..crf import Columns
from ..text.analysis import Analysis
from ..text.sentences import following
from .words import coarse_tags, last_same, negatives, of_previous, sentence_types

NO_SENTENCE = 8


def context_columns(analysis: Analysis, memory: int) -> Columns:
    """memory: the sentences past which a word is new again."""
    words, sentences, coarse = analysis.words, analysis.sentences, analysis.once(coarse_tags)
    stanza = analysis.stanzas.owner
    earlier = last_same(words["lemma"], stanza)
    age = sentences.owner - sentences.owner.take(earlier)
    given = (np.minimum(age, 3) + 1) * ((earlier >= 0) & (age <= memory))
    # A new word before a given one may stand against the word that was there: the blue pen, the black pen.
    frames = following(given > 0) & (given == 0) & (sentences.after > 0)
    rival = following(earlier)
    is_like_rival = (coarse == coarse.take(rival - 1)) & (sentences.before.take(rival) > 0)
    returns = np.zeros(analysis.size, bool)
    returns[earlier[given == 1]] = True

    types = analysis.once(sentence_types)
    second = following(coarse).take(sentences.starts) * (sentences.lengths > 1)
    negative = analysis.once(negatives)
    by_sentence = {
        "type": np.minimum(types, 2),
        "asked": of_previous(types, sentences, stanza, NO_SENTENCE),
        "prompt": of_previous(words["host"].take(sentences.starts) + 31 * second, sentences, stanza, 0),
    }
    return {
        **{name: sentences.spread(values) for name, values in by_sentence.items()},
        "given": given,  # 1 earlier in this sentence, 2 in the last one, and so on
        "swap": frames * (1 + is_like_rival),
        "returns": returns + 2 * (following(returns) & (sentences.after > 0)),
        "negated": (sentences.count_before(negative) > 0) + 2 * (sentences.count_after(negative) > 0),
    }
