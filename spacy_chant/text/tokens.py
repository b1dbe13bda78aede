"""The tokens of a batch of Docs, in one array."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.attrs import LEMMA, LENGTH, ORTH, SENT_START, SPACY, TAG
from spacy.tokens import Doc, Token

from ..crf import Sequences, running_sum
from ..errors import ChantError

MAX_TOKENS = 2_000_000
WINDOW = 12_000  # tokens
_ATTRIBUTES = [ORTH, TAG, LEMMA, SPACY, LENGTH, SENT_START]
_DOC_END = np.zeros((1, len(_ATTRIBUTES)), np.uint64)


def token_array(docs: Sequence[Doc]) -> np.ndarray:
    """[n, attributes] Each Doc's tokens, and after them one empty token that marks its end."""
    if (longest := max(map(len, docs))) > MAX_TOKENS:
        raise ChantError(f"A Doc has {longest:,} tokens, and the limit is {MAX_TOKENS:,}. Split the text.")
    arrays: list[np.ndarray] = [_DOC_END] * (2 * len(docs))
    arrays[::2] = [doc.to_array(_ATTRIBUTES) for doc in docs]
    return np.concatenate(arrays)


class Tokens:
    """Character positions run on through the batch, as if its texts were joined."""

    def __init__(self, array: np.ndarray, origin: int = 0) -> None:
        """origin: the first token's offset in its Doc."""
        columns = np.ascontiguousarray(array.T)
        self.orth, self.tag, self.lemma = columns[:3]
        self.space, self.length, self.sentence_start = columns[3:].view(np.int64)
        self.docs = Sequences.from_lasts(self.length == 0)
        widths = self.length + self.space + (self.length == 0)
        self.start = running_sum(widths) - widths
        self.doc_start = self.start.take(self.docs.starts)
        self.start += origin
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


def windows(doc: Doc, array: np.ndarray) -> Iterator[Tokens]:
    """Parts of a long Doc, each ending at the strongest break in its second half. array: its `token_array`."""
    start = 0
    while start < len(doc):
        end = len(doc)
        if end - start > WINDOW:
            gaps = [_break_after(token) for token in doc[start + WINDOW // 2 : start + WINDOW]]
            end = start + WINDOW - gaps[::-1].index(max(gaps))
        yield Tokens(np.concatenate([array[start:end], _DOC_END]), doc[start].idx)
        start = end


def _break_after(token: Token) -> tuple[int, bool, bool]:
    """How many empty lines, whether a sentence surely ends, and whether there is any space."""
    text = token.text
    if text.isspace():
        return min(text.count("\n") - 1, 2) * ("\n" in text), token.nbor(-1).text in (".", "?", "!"), True
    has_space = bool(token.whitespace_)
    return 0, text == "." and has_space and token.nbor(-1).is_lower and token.nbor().is_title, has_space
