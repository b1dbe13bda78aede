"""What the encoder reads: word pieces and punctuation, in windows of whole sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..lexicon import fold
from ..text import signs
from ..text.analysis import Analysis

WINDOW, CONTEXT, LOOKAHEAD = 144, 40, 16  # in pieces
WORD_PIECES, GAP_PIECES = 10, 4  # at most, so that any word fits a window
OPENING, CLOSING, UNKNOWN, SPEAKER = "[CLS]", "[SEP]", "[UNK]", "¶"
_PART = re.compile(r"[^\s!-/:-@\[-`{-~‐-‧]+|\S")  # each punctuation mark stands alone
BREAK = "|"  # between stanzas; never a piece
SPELLING = {
    signs.COMMA: ",",
    signs.DASH: "—",
    signs.STOP: ".",
    signs.EXCLAMATION: "!",
    signs.QUESTION: "?",
    signs.ELLIPSIS: "…",
    signs.QUOTE: '"',
    signs.TURN: SPEAKER,
}


class Window(NamedTuple):
    """One input of the network."""

    pieces: np.ndarray
    """[pieces]: ids, with the opening and closing ones."""
    firsts: np.ndarray
    """[seen + 1]: each seen word's first piece, and then the closing piece."""
    seen: range
    scored: range
    """The words whose results come from this window. The other seen words are their context."""


def _spell(kind: str, sign: int) -> str:
    if sign & (signs.STANZA | signs.END):
        return BREAK
    return kind if sign in (signs.COLON, signs.BRACKET) else SPELLING.get(sign, "")


def _tidy(gap: str) -> str:
    gap = re.sub(r"\.\.+", "…", gap)
    return re.sub(r'([^"])\1+', r"\1", gap)[:GAP_PIECES]


def punctuation(analysis: Analysis) -> list[tuple[str, str]]:
    """The signs before and after each word, in one spelling. Only a sentence's first word has any before it."""
    spelt = list(map(_spell, analysis.layout.kinds[1:], analysis.layout.signs.tolist()))
    items = analysis.item.tolist()
    gaps = ["".join(spelt[first + 1 : end]) for first, end in zip([-1, *items], [*items, len(spelt)])]

    around, before = [], gaps[0].rpartition(BREAK)[2]
    quoting = before.count('"') % 2
    for after, is_last in zip(gaps[1:], (analysis.sentences.after == 0).tolist()):
        following = ""
        if BREAK in after:
            after, following, quoting = after.partition(BREAK)[0], after.rpartition(BREAK)[2], 0
        elif SPEAKER in after:
            after, following, quoting = after.partition(SPEAKER)[0], after[after.index(SPEAKER) :], 0
        elif is_last and after.endswith('"') and (quoting + after.count('"')) % 2:
            after, following, quoting = after[:-1], '"', 0
        else:
            quoting = (quoting + after.count('"')) % 2
        quoting += following.count('"')
        if is_last and not re.search("[.?!…:;,—]", after):
            after += "."  # a heading or a list item, whose line break is dropped
        around.append((_tidy(before), _tidy(after)))
        before = following
    return around


def window_words(
    offsets: np.ndarray, sentence_starts: np.ndarray, first: int, end: int
) -> Iterator[tuple[range, range]]:
    """The seen and the scored words of each window over one stanza, which is the words from `first` to `end`.

    offsets: [words + 1], the pieces before each word. sentence_starts: ascending, with the number of words last.
    """
    start = first
    while start < end:
        earliest = max(first, int(offsets.searchsorted(offsets[start] - CONTEXT)))
        whole = int(sentence_starts[sentence_starts.searchsorted(earliest)])
        seen_start = whole if whole < start else earliest

        seen_end = min(end, int(offsets.searchsorted(offsets[seen_start] + WINDOW, "right")) - 1)
        stop = int(sentence_starts[sentence_starts.searchsorted(seen_end, "right") - 1])
        if stop > start:
            seen_end = stop
        else:  # the sentence doesn't fit, so its last seen words are only context
            stop = int(offsets.searchsorted(offsets[seen_end] - LOOKAHEAD))
        yield range(seen_start, seen_end), range(start, stop)
        start = stop


def _word_pieces(part: str, ids: dict[str, int]) -> list[int]:
    """BERT's rule: the longest piece that the vocabulary has, again and again."""
    pieces, prefix = [], ""
    while part:
        length = next((n for n in range(len(part), 0, -1) if prefix + part[:n] in ids), 0)
        if not length:
            return [ids[UNKNOWN]]
        pieces.append(ids[prefix + part[:length]])
        part, prefix = part[length:], "##"
    return pieces


class Windows:
    """Makes the network's input, for training and for use. Case, spacing and the style of signs are folded."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = ids = {piece: number for number, piece in enumerate(vocabulary)}

        @lru_cache(maxsize=50_000)
        def pieces_of(word: str) -> list[int]:
            pieces = [piece for part in _PART.findall(fold(word)) for piece in _word_pieces(part, ids)]
            return pieces[:WORD_PIECES] or [ids[UNKNOWN]]

        self._pieces_of = pieces_of

    def __call__(self, analysis: Analysis) -> Iterator[Window]:
        if not analysis.size:
            return
        id_of, around = self._ids.__getitem__, punctuation(analysis)
        words = [
            [*map(id_of, before), *self._pieces_of(analysis.items.texts[row]), *map(id_of, after)]
            for row, (before, after) in zip(analysis.stream.row[analysis.item].tolist(), around)
        ]
        offsets = np.cumsum([0, *map(len, words)])
        firsts = offsets[:-1] + [len(before) for before, _ in around]
        sentence_starts = np.union1d(analysis.sentences.starts, [0, *analysis.stanzas.ends])
        for first, end in zip(analysis.stanzas.starts.tolist(), analysis.stanzas.ends.tolist()):
            for seen, scored in window_words(offsets, sentence_starts, first, end):
                pieces = [id_of(OPENING), *chain(*words[seen.start : seen.stop]), id_of(CLOSING)]
                places = (
                    np.append(firsts[seen.start : seen.stop], offsets[seen.stop]) - offsets[seen.start] + 1
                )
                yield Window(np.array(pieces, np.int64), places.astype(np.int64), seen, scored)
