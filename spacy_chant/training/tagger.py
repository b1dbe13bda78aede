"""Train and score the built-in tagger."""

import numpy as np

from ..crf import CRF, Sequences, Templates
from ..crf.train import train
from ..text.items import Items
from ..text.tagger import TAG, TAGS, TEMPLATES, tag, tagger_columns
from .treebank import TaggedWord

SETTINGS = {"c1": 0.12, "c2": 0.05, "max_iterations": 90}


def _arrays(sentences: list[list[TaggedWord]], items: Items) -> tuple[np.ndarray, np.ndarray, Sequences]:
    words = [word for sentence in sentences for word in sentence]
    rows = np.array(items.rows([word.text for word in words]))
    return rows, np.array([TAG[word.tag] for word in words]), Sequences(list(map(len, sentences)))


def train_tagger(sentences: list[list[TaggedWord]]) -> CRF:
    items, templates = Items(), Templates(TEMPLATES)
    rows, gold, sequences = _arrays(sentences, items)
    ids = templates.ids(tagger_columns(rows, items), sequences)
    return train(TAGS, templates, ids, gold, sequences, SETTINGS)


def tagger_accuracy(crf: CRF, sentences: list[list[TaggedWord]]) -> float:
    """The share of the treebank's own tokens that get its tag."""
    items = Items()
    rows, gold, sequences = _arrays(sentences, items)
    return float((tag(rows, sequences, items, crf) == gold).mean())
