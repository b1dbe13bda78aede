"""Find what is shown but not spoken (cues, speaker labels, verse numbers), and the stanzas and titles.

The patterns read a string with one letter for each item: its kind, from `signs`.
"""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..lexicon import fold
from .items import Items
from .signs import BULLET, DOC_END, END, NEWLINE, REST, STANZA, TURN, WORD_KINDS
from .word_sets import SET

_IS_WORD = np.isin(np.arange(128), list(WORD_KINDS.encode()))
_BRACKETED = re.compile(r"[(\[][^n$()\[\]]{1,12}[)\]]")
_REST_CUE = re.compile(r"\W(?:c[a9x~,!.-]*)+\W")
_BULLET = re.compile(r"[n$](?:([*-])|(\(?9[.)](?![.)])|\(?[aAP]\)|\(9\)))")
# Reversed, so that the search can skip from colon to colon: up to three words that open a line or a sentence.
_LABEL = re.compile(r":([aAP9cx]{1,3}|[aAP9cx](?:[.,~]?[aAP9cx]){1,3})(?=([n$*-])|([.!)\]\",])|)")
_GAP = re.compile("nn+")
_TITLE = re.compile(r"[^n:]{0,12}[^n:.,;]")
_TITLE_CASE = re.compile(r"(?:[AP](?:a{0,2}[AP9])*a{0,2})?A")
MAX_SPACED_LINE = 24  # items; longer lines between empty ones are paragraphs


class Aside(NamedTuple):
    """A run of items that is not spoken: a "speaker", "number", "rest" or other "cue"."""

    role: str
    first: int
    end: int


class Layout:
    """Arrays have one value for each item. Item 0 of `kinds` is an added Doc end, so patterns count from 1."""

    def __init__(self, rows: np.ndarray, items: Items, text_ends: np.ndarray) -> None:
        """text_ends: line breaks that part two texts, as the end of a Doc would."""
        self._rows, self._items = rows, items
        kinds = items.table.column("kind").take(rows)
        self.signs = items.table.column("signs").take(rows)
        if len(text_ends):
            kinds[text_ends], self.signs[text_ends] = ord(DOC_END), END
        self.kinds = DOC_END + kinds.astype(np.uint8).tobytes().decode()
        self.spoken = _IS_WORD.take(kinds)
        self.rests = np.zeros(len(rows), np.intp)
        self.title = np.zeros(len(rows), bool)
        self.asides: list[Aside] = []
        self._find_cues()
        self._find_bullets()
        self._find_speakers()
        self._find_stanzas()

    def _texts(self, first: int, end: int) -> list[str]:
        return [fold(self._items.texts[row]) for row in self._rows[first:end].tolist()]

    def _any_in(self, name: str, first: int, end: int) -> bool:
        return bool((self._items.table.column("sets")[self._rows[first:end]] & SET[name]).any())

    def _silence(self, role: str, first: int, end: int, signs: int) -> None:
        self.spoken[first:end] = False
        self.signs[first:end] = signs
        self.asides.append(Aside(role, first, end))

    def _find_cues(self) -> None:
        for match in _BRACKETED.finditer(self.kinds):
            first, end, kinds = match.start() - 1, match.end() - 1, match[0]
            if _REST_CUE.fullmatch(kinds) and ("a" not in kinds or self._any_in("direction_cue", first, end)):
                times = re.search(r"\d", "".join(self._texts(first, end)))
                self.rests[first] = kinds.count("c") * (int(times[0]) if times else 1)
                self._silence("rest", first, end, REST)
            elif (
                kinds[0] == "["
                or kinds[1] == "c"
                or re.fullmatch(r"\((?:x|~9|9~|~+)\)", kinds)
                or (len(kinds) < 6 and self._any_in("direction_cue", first, end))
            ):
                self._silence("cue", first, end, 0)

    def _find_bullets(self) -> None:
        list_end = 0
        for match in _BULLET.finditer(self.kinds):
            first, end = match.start(), match.end() - 1
            # Hard-wrapped prose can also put a dash or a number first on a line, but it does so after a word.
            after_word = self.kinds[first] == "n" and self.kinds[first - 1] in WORD_KINDS
            # A number that is a whole line in the midst of a stanza is an answer: "How many?" "7."
            is_answer = self.kinds[first : end + 2] in ("n9.n", "n9.$") and self.kinds[first - 1] not in "n$"
            if (after_word or is_answer) and first >= list_end and match[1] != "*":
                continue
            if match[1]:
                self.signs[first] = BULLET
            elif max(map(len, self._texts(first, end))) <= (2 if "9" in match[2] else 1):
                self._silence("number", first, end, BULLET)
            if first >= list_end:
                list_end = self.kinds.index("$", first + 1)

    def _find_speakers(self) -> None:
        """A role or a letter is always a speaker. Other words are where names are, or where they take turns."""
        if ":" not in self.kinds:
            return
        size, candidates, doc_end = len(self.kinds), [], 0
        for match in reversed(list(_LABEL.finditer(self.kinds[::-1]))):
            first, end = size - match.end() - 1, size - match.start() - 1
            words = self._texts(first, end - 1)
            if not (match[2] or match[3]) or not self.spoken[first]:
                first, words = end - 2, words[-1:]
            if first >= doc_end:
                doc_end = self.kinds.index("$", end)
            is_role = all(len(word) == 1 or word == "and" for word in words[1:]) and (
                (len(words[0]) == 1 and words[0].isalpha()) or self._any_in("role", first, first + 1)
            )
            kinds = self.kinds[first + 1 : end]
            opens_line = self.kinds[first] in "n$*-" or bool(self.signs[first - 1] & BULLET)
            opens = opens_line or self.kinds[first] in '.!)]"'
            is_short = len(words) == 1 or "a" not in kinds
            sure = opens_line and (is_role or set(kinds) == {"P"})
            if self.spoken[first] and (is_role or (opens and is_short)):
                candidates.append((first, end, doc_end, sure, opens))
        votes: Counter[int] = Counter()
        for _, _, doc_end, sure, opens in candidates:
            votes[doc_end] += 2 * sure + opens
        for first, end, doc_end, _, _ in candidates:
            if votes[doc_end] > 1:
                self._silence("speaker", first, end, TURN)

    def _find_stanzas(self) -> None:
        start = 0
        while (gap := self.kinds.find("nn", start)) >= 0:
            first = self.kinds.rindex("$", 0, gap) + 1
            start = self.kinds.index("$", gap)
            self._divide(first, start)

    def _divide(self, first: int, end: int) -> None:
        """Mark the stanzas and titles of one Doc, which is kinds[first:end]."""
        body = self.kinds[first:end].rstrip("n")
        blocks = [(first + found.start(), found[0]) for found in re.finditer("[^n]+(?:n[^n]+)*", body)]
        double_spaced = all("n" not in kinds and len(kinds) <= MAX_SPACED_LINE for _, kinds in blocks)
        opens = True
        for (start, kinds), (next_start, next_kinds) in zip(blocks, blocks[1:]):
            stop = start + len(kinds)
            closes = not double_spaced or next_start - stop > 2
            if opens and _TITLE.fullmatch(kinds) and self._is_title(kinds, next_kinds, closes):
                self.title[start - 1 : stop - 1] = closes = True
            if closes:
                self.signs[stop - 1] |= STANZA | NEWLINE
            opens = closes

    @staticmethod
    def _is_title(kinds: str, following: str, stands_apart: bool) -> bool:
        """Whether a short line with no full stop heads the block that follows it."""
        if stands_apart and "n" in following:
            return True
        if _TITLE_CASE.fullmatch(kinds) and "a" in following and (len(kinds) > 1 or following[-1] in ".!,"):
            return True
        return kinds[-1] in WORD_KINDS and (stands_apart or len(following) > 3 * len(kinds) + 2)
