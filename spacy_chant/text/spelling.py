"""Columns that follow from how an item is spelt. Plain words, which are nearly all, are done in bulk."""

import re
from collections.abc import Iterable
from itertools import repeat
from zlib import crc32

import numpy as np

from ..crf import value_id
from ..lexicon import TITLES, fold
from .signs import OTHER, PUNCTUATION
from .splitting import BLANK, CLITIC
from .word_sets import SET, SETS_OF

SPELLING = ("kind", "signs", "clitic", "shape", "word", "head", "host", "sets", "prefix", "suffix", "length")
"""`host` is a word's id without its clitic, and `head` that of the host's last hyphenated part.
`prefix` and `suffix` are the host's first three and last four bytes, and `length` counts them all."""

CLITICS = ("", "n't", "'s", "'m", "'d", "'re", "'ve", "'ll")
LOWER, CAPITALISED, UPPER, DIGIT, HYPHEN, DOTTED = (1 << bit for bit in range(6))

PRONOUN_I = value_id("i")
_REPEAT = re.compile(r"x\d|\dx")


def spelling_columns(texts: list[str], is_spoken: np.ndarray) -> dict[str, np.ndarray]:
    def array(values: Iterable[int]) -> np.ndarray:
        return np.fromiter(values, np.int64, len(texts))

    hosts = list(map(str.lower, texts))
    odd = [at for at, text in enumerate(texts) if not (text.isalpha() and text.isascii())]
    details = []
    for at in odd:
        hosts[at], *values = _describe_odd(texts[at])
        details.append(values)
    letters = list(map(str.encode, hosts, repeat("utf-8"), repeat("surrogatepass")))
    host = array(map(crc32, letters))
    sets = array(map(SETS_OF.get, hosts, repeat(0)))
    lengths = array(map(len, letters))

    prefix = array(int.from_bytes(word[:3], "little") for word in letters)
    suffix = array(int.from_bytes(word[-4:], "big") for word in letters)

    shape = array(map(_case, texts))
    kind = np.where((shape == LOWER) | (host == PRONOUN_I), ord("a"), ord("A"))
    columns = np.zeros((6, len(texts)), np.int64)
    columns[0], columns[3], columns[4:] = kind, shape, host
    if odd:
        found = np.array(details).T
        found[0], found[3] = np.where(found[0], found[0], kind[odd]), found[3] | shape[odd]
        columns[:, odd] = found
    columns[0, sets & SET["rest_cue"] > 0] = ord("c")
    for at in (~is_spoken).nonzero()[0].tolist():
        sign_kind, columns[1, at] = PUNCTUATION.get(texts[at], (OTHER, 0))
        columns[0, at] = ord(sign_kind)
    return dict(zip(SPELLING, [*columns, host, sets, prefix, suffix, lengths]))


def _case(text: str) -> int:
    return (
        LOWER
        if text.islower()
        else UPPER
        if len(text) > 1 and text.isupper()
        else CAPITALISED * text[:1].isupper()
    )


def _describe_odd(text: str) -> tuple[str, int, int, int, int, int, int]:
    """The host and first six columns of an item that is more than ASCII letters. Kind 0 goes by the case."""
    word = host = fold(text)
    clitic = 0
    if (match := CLITIC.search(word, 1)) and match[0] in CLITICS:
        host, clitic = word[: match.start()], CLITICS.index(match[0])
    head = host.rstrip("-").rpartition("-")[2]
    is_dotted = word.endswith(".") and word[:-1] not in TITLES
    shape = DIGIT * any(map(str.isdigit, word)) | HYPHEN * (head != host) | DOTTED * is_dotted
    kind = "9" if word.isdigit() else "x" if _REPEAT.fullmatch(word) else "_" if text == BLANK else "\0"
    return host, ord(kind), 0, clitic, shape, value_id(host + CLITICS[clitic]), value_id(head)
