"""The tokens of a batch of Docs, in one array."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import LEMMA, LENGTH, ORTH, SENT_START, SPACY, TAG
from spacy.tokens import Doc

from ..crf import Sequences, running_sum

_ATTRIBUTES = [ORTH, TAG, LEMMA, SPACY, LENGTH, SENT_START]
_DOC_END = np.zeros((1, len(_ATTRIBUTES)), np.uint64)


def token_array(docs: Sequence[Doc]) -> np.ndarray:
    """[n, attributes] Each Doc's tokens, and after them one empty token that marks its end."""
    arrays: list[np.ndarray] = [_DOC_END] * (2 * len(docs))
    arrays[::2] = [doc.to_array(_ATTRIBUTES) for doc in docs]
    return np.concatenate(arrays)


class Tokens:
    """Character positions run on through the batch, as if its texts were joined."""

    def __init__(self, array: np.ndarray) -> None:
        self.array = array
        columns = np.ascontiguousarray(array.T)
        self.orth, self.tag, self.lemma = columns[:3]
        self.space, self.length, self.sentence_start = columns[3:].view(np.int64)
        self.docs = Sequences.from_lasts(self.length == 0)
        widths = self.length + self.space + (self.length == 0)
        self.start = running_sum(widths) - widths
        self.doc_start = self.start.take(self.docs.starts)
        self.idx = self.start - self.docs.spread(self.doc_start)  # as Token.idx

    def at(self, positions: np.ndarray) -> np.ndarray:
        """The token that holds each character position."""
        return self.start.searchsorted(positions, "right") - 1

    def strings(self, docs: Sequence[Doc], hashes: np.ndarray, at: np.ndarray) -> list[str]:
        """The strings that a column of hashes, such as `orth`, has at some tokens."""
        keys = hashes.take(at).tolist()
        if all(doc.vocab is docs[0].vocab for doc in docs):
            return list(map(docs[0].vocab.strings.__getitem__, keys))
        return [docs[owner].vocab.strings[key] for owner, key in zip(self.docs.owner.take(at).tolist(), keys)]
