"""The built-in tagger: Penn tags for items, by a CRF."""

from functools import cache

import numpy as np

from ..crf import CRF, Columns, Sequences, local_labels, store, top_labels
from .items import Items
from .spelling import UPPER

# fmt: off
TAGS = (
    "NN", "NNS", "NNP", "NNPS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJ", "JJR", "JJS", "RB", "RBR", "RBS",
    "CD", "UH", "RP", "FW", "WDT", "WP", "WP$", "WRB", "PDT", "DT", "PRP", "PRP$", "IN", "TO", "CC", "MD", "EX",
    "POS", ",", ".", ":", "HYPH", "``", "''", "-LRB-", "-RRB-", "$", "SYM", "NFP", "LS", "ADD", "AFX", "GW",
)
# fmt: on
TAG = {tag: index for index, tag in enumerate(TAGS)}

TEMPLATES = (
    "host",
    "host[-1]",
    "host[1]",
    "host[-1] host",
    "host host[1]",
    "suffix2 tags",
    "suffix3",
    "prefix",
    "tags usual",
    "tags shape",
    "shape[-1] shape shape[1]",
    "shape is_name sense",
    "host[-1] tags",
    "tags host[1]",
    "usual[-1] tags usual[1]",
    "usual[-2] usual[-1] tags",
    "host usual[1]",
    "usual[-1] host",
)


REACH = 3  # a tag depends on the items up to this far away, and no farther
_COLUMNS = ("host", "suffix", "prefix", "tags", "usual", "shape", "is_name", "sense", "is_sure")


def tagger_columns(rows: np.ndarray, items: Items) -> Columns:
    columns = items.table.take(rows, _COLUMNS)
    return {**columns, "suffix2": columns["suffix"] & 0xFFFF, "suffix3": columns["suffix"] & 0xFFFFFF}


def tag(rows: np.ndarray, sentences: Sequences, items: Items, crf: CRF | None = None) -> np.ndarray:
    """[n] An index into TAGS for each item, where a clitic is an item of its own."""
    crf, columns = crf or shipped_tagger(), tagger_columns(rows, items)
    # Half of a text is words like "the", whose tag needs no scoring.
    unsure = ((columns["is_sure"] == 0) | (columns["shape"] == UPPER)).nonzero()[0]
    labels, scores = (columns["usual"] - 1)[None].repeat(2, axis=0), np.zeros((2, len(rows)), np.float32)
    emissions = crf.weights.score(crf.templates.ids(columns, sentences, unsure))
    labels[:, unsure], scores[:, unsure] = top_labels(emissions, 2)
    return local_labels(labels, scores, sentences, crf.transitions)


@cache
def shipped_tagger() -> CRF:
    return store.read("tagger", store.SHIPPED / "tagger.bin", CRF.from_dict)
