"""Where context changes how a word is said: shouted text, heteronyms, and the user's spellings."""

from typing import TYPE_CHECKING

import numpy as np

from ..crf import Sequences
from .annotations import tags_of_few
from .items import Items
from .pins import respell
from .spelling import CAPITALISED, DIGIT, UPPER
from .tagger import TAG, TAGS
from .word_sets import SET

if TYPE_CHECKING:
    from .analysis import Analysis

SHOUTED_WORDS = 4
_IS_PRESENT_VERB = np.isin(TAGS, ["VB", "VBP", "VBZ"])


def hush_capitals(rows: np.ndarray, stanzas: Sequences, items: Items) -> None:
    """A few words in capitals may be initials, but a whole stretch is only shouted. Changes `rows` in place."""
    shape = items.table.column("shape").take(rows)
    if not np.bitwise_or.reduce(shape) & UPPER:
        return
    one_letter = items.table.column("suffix").take(rows) < 256
    is_loud = (shape & (UPPER | DIGIT) > 0) | (one_letter & (shape & CAPITALISED > 0))
    stretches = Sequences.from_ids(2 * stanzas.owner + is_loud)
    enough = np.clip(stanzas.spread(stanzas.lengths), 2, SHOUTED_WORDS)
    is_shouted = stretches.spread(stretches.sum(shape & UPPER > 0)) >= enough - 1
    loud = (is_loud & is_shouted & (shape & DIGIT == 0)).nonzero()[0]
    rows[loud] = items.hushed(rows[loud].tolist())


def other_pronunciations(analysis: "Analysis", tag_all: bool) -> dict[int, int]:
    """A new row for each heteronym whose tag calls for one, and for each word that a pin respells."""
    items, words, chosen = analysis.items, analysis.words, {}
    varying = words["varies"].nonzero()[0]
    if len(varying):
        tags = analysis.tag.take(varying) if tag_all else tags_of_few(analysis, varying)
        # The tagger may know a word only as a verb, but no verb follows "an" or "my".
        after_article = words["sets"].take(varying - 1) & SET["article"] > 0
        after_article &= analysis.gap.take(varying - 1) == 0
        tags = np.where(after_article & _IS_PRESENT_VERB.take(tags), TAG["NN"], tags)
        for word, row, tag in zip(varying.tolist(), analysis.row.take(varying).tolist(), tags.tolist()):
            if (other := items.under_tag(row, TAGS[tag])) != row:
                chosen[word] = other
    for pin in analysis.pins:
        if pin.kind == "say":
            word = analysis.pinned_word(pin)
            row = analysis.row[word]
            chosen[word] = items.said_as(
                row, respell(items.texts[row], pin.spelling, items.pronunciations[row])
            )
    return chosen
