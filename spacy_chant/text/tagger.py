"""The built-in tagger: Penn tags for items, by a CRF."""

from functools import cache

import numpy as np

from ..crf import CRF, Columns, Sequences, local_labels, store
from .items import Items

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
    "suffix2",
    "suffix3",
    "suffix",
    "prefix",
    "tags usual",
    "tags shape",
    "shape[-1] shape shape[1]",
    "shape is_name sense",
    "host[-1] tags",
    "tags host[1]",
    "usual[-1] tags usual[1]",
    "usual[-2] usual[-1] tags",
    "tags usual[1] usual[2]",
    "host usual[1]",
    "usual[-1] host",
    "host[-2] tags",
    "tags[1]",
)


def tagger_columns(rows: np.ndarray, items: Items) -> Columns:
    columns = items.table.take(
        rows, ("host", "suffix", "prefix", "tags", "usual", "shape", "is_name", "sense")
    )
    return {**columns, "suffix2": columns["suffix"] & 0xFFFF, "suffix3": columns["suffix"] & 0xFFFFFF}


def tag(rows: np.ndarray, sentences: Sequences, items: Items, crf: CRF | None = None) -> np.ndarray:
    """[n] An index into TAGS for each item, where a clitic is an item of its own."""
    crf = crf or shipped_tagger()
    return local_labels(crf.emissions(tagger_columns(rows, items), sentences), sentences, crf.transitions)


@cache
def shipped_tagger() -> CRF:
    return store.read("tagger", store.SHIPPED / "tagger.bin", CRF.from_dict)
