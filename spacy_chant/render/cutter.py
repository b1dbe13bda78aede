"""Cut a view's lines into pieces."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from .options import Options
from .pieces import (
    BEAT,
    CUE,
    DOUBTFUL,
    GAP,
    GUESSED,
    HYPHEN,
    OPENER,
    SLASH,
    SPEAKER,
    STRESS,
    TEXT,
    Parts,
    Piece,
    harmless,
    piece,
    punctuation_end,
)
from .rests import rests_of
from .schema import Label, Line, Stanza, View, Word
from .timing import BEATS_PER_BAR

_Span = tuple[int, int, Piece]  # the characters that a piece stands for; none, if it is added
_EXTENT = itemgetter(0, 1)
_LEFT_OUT = "\0"  # holds the place of a character that isn't drawn
_LINE_HYPHEN = re.compile(r"(?<=\w)[-‐\u00ad][ \t]*[\r\n]\s*(?=\w)")
_OPENERS = "\"'“‘«([「（"


class Cutter:
    def __init__(self, view: View, options: Options) -> None:
        self.typed, self.options, self.is_chant = view["text"], options, view["style"] == "chant"
        self.text = _with_words_whole(view)
        self._has_broken_words = _LEFT_OUT in self.text
        self.flagging = options.flag_doubtful or options.flag_guessed

    def lines(self, stanza: Stanza, marked: bool = True) -> Iterator[Parts]:
        rests = rests_of(stanza, self.text, self.options.interactive) if marked and self.is_chant else {}
        end = -1
        for line in stanza["lines"]:
            runs_on = end >= 0 and not self.typed[end : line["start"]].strip(" \t")
            start, end, words = line["start"], line["end"], line["words"]
            spans = self._marks(line, rests) if marked else []
            first, last = start, end
            if words:
                first = max(self.text.rfind(" ", start, words[0]["start"]) + 1, start)
                last = punctuation_end(self.text, words[-1], end)
            for label in line["labels"]:
                spans += self._label(label, rests, marked)
                if label["role"] == "rest" and self.is_chant:
                    first, last = min(first, label["start"]), max(last, label["end"])
                elif label["end"] <= (words[0]["start"] if words else end) and label["role"] != "cue":
                    first = max(first, label["end"])
            if line["labels"] or self.options.interactive:
                spans.sort(key=_EXTENT)
            head: list[Piece] = []
            tail: list[Piece] = []
            if first > start:
                head = self._fill([span for span in spans if span[0] < first], start, first, CUE)
                spans = [span for span in spans if span[0] >= first]
            if last < end:
                tail = self._fill([span for span in spans if span[1] > last], last, end, CUE)
                spans = [span for span in spans if span[1] <= last]
            body = self._fill(spans, first, last, TEXT)
            if self._has_broken_words:
                body = [(kind, text.replace(_LEFT_OUT, ""), *rest) for kind, text, *rest in body]  # type: ignore[misc]
            yield Parts(head, body, tail, self.text[start:end].replace(_LEFT_OUT, ""), runs_on)

    def _fill(self, spans: list[_Span], cursor: int, stop: int, kind: str) -> list[Piece]:
        """The pieces of the spans, and the text between them."""
        text = self.text
        pieces: list[Piece] = []
        for start, end, each in spans:
            if start > cursor:
                pieces.append((kind, text[cursor:start], 0, "", None))
            pieces.append(each)
            cursor = end
        if stop > cursor:
            pieces.append((kind, text[cursor:stop], 0, "", None))
        return pieces

    def _label(self, label: Label, rests: dict[int, list[Piece]], marked: bool) -> list[_Span]:
        start, end, role = label["start"], label["end"], label["role"]
        if role == "rest" and self.is_chant and not marked:
            return [(start, end, piece(TEXT, ""))]  # it would give the answer away
        if role == "rest" and start in rests:
            return [(start, end, each) for each in rests[start]]
        return [(start, end, piece(CUE if role in ("cue", "rest") else SPEAKER, self.text[start:end]))]

    def _marks(self, line: Line, rests: dict[int, list[Piece]]) -> list[_Span]:
        text, is_chant, interactive, words = self.text, self.is_chant, self.options.interactive, line["words"]
        spans: list[_Span] = []
        add, flags = spans.append, ""
        for number, word in enumerate(words, 1):
            syllables = word["syllables"]
            if self.flagging:
                flags = self._flags(word)
            # The usual word takes a short way: no flag, and each syllable in its own letters.
            if flags or interactive or (len(syllables) > 1 and _shares_letters(word)):
                spans += self._word(word, flags)
            elif is_chant:
                for syllable in syllables:
                    if (beat := syllable["beat"]) is not None:
                        start, end = syllable["start"], syllable["end"]
                        if start and text[start - 1] != " ":
                            spans += self._before_beat(word, start)
                        add((start, end, (BEAT, text[start:end], beat % BEATS_PER_BAR + 1, "", None)))
            else:
                for syllable in syllables:
                    start, end = syllable["start"], syllable["end"]
                    add((start, end, (STRESS, text[start:end], syllable["level"] or 0, "", None)))
            if interactive or (word["rests"] if is_chant else word["boundary"]):
                at = punctuation_end(
                    text, word, words[number]["start"] if number < len(words) else line["end"]
                )
                place = (word["start"], None, None) if interactive else None
                if interactive:
                    add((at, at, (GAP, "", 0, "", place)))
                if is_chant:
                    spans += [(at, at, rest) for rest in rests.get(word["start"], ())]
                elif word["boundary"]:
                    add((at, at, (SLASH, "//" if word["sentence_end"] else "/", 0, "", place)))
        return spans

    def _flags(self, word: Word) -> str:
        doubtful = self.options.flag_doubtful and word["doubt"] >= self.options.doubt_threshold
        return f"{DOUBTFUL * doubtful} {GUESSED * (self.options.flag_guessed and word['guessed'])}".strip()

    def _before_beat(self, word: Word, start: int) -> list[_Span]:
        before = self.text[start - 1 : start]
        if start > word["start"]:
            return [] if before in "-‐‑－" else [(start, start, piece(HYPHEN, "-"))]
        opens = before and before in _OPENERS and self.text[max(start - 2, 0) : start - 1] in " " + _OPENERS
        return [(start - 1, start, piece(OPENER, before))] if opens else []

    def _word(self, word: Word, flags: str) -> list[_Span]:
        """Syllables that share their letters ("25") take one mark, or are written out if they need more."""
        spans: list[_Span] = []
        syllables, interactive = word["syllables"], self.options.interactive
        extents = [(syllable["start"], syllable["end"]) for syllable in syllables]
        for (start, end), group in groupby(range(len(syllables)), extents.__getitem__):
            indices, written = list(group), self.text[start:end]
            beats = [index for index in indices if syllables[index]["beat"] is not None]
            as_said = len(indices) > 1 and (interactive or len(beats) > 1)
            if not as_said:
                indices = beats or [max(indices, key=lambda index: syllables[index]["level"] or 0)]
            for index in indices:
                beat, level = syllables[index]["beat"], syllables[index]["level"]
                kind, value = (STRESS, level or 0) if not self.is_chant else (TEXT, 0)
                if beat is not None and self.is_chant:
                    kind, value = BEAT, beat % BEATS_PER_BAR + 1
                if index != indices[0]:
                    spans.append((start, end, piece(TEXT, "-")))
                elif kind == BEAT:
                    spans += self._before_beat(word, start)
                shown = harmless(syllables[index]["text"]) if as_said else written
                place = (word["start"], index, beat) if interactive else None
                spans.append((start, end, (kind, shown, value, flags, place)))
            if as_said:
                spans.append((start, end, piece(CUE, f" ({written})")))
        return spans


def _with_words_whole(view: View) -> str:
    """The text to draw, less the hyphen and the break inside a word that a line's end cut."""
    text, cuts = (
        harmless(view["text"]),
        {found.start(): found for found in _LINE_HYPHEN.finditer(view["text"])},
    )
    if not cuts:
        return text
    characters = list(text)
    for word in (word for stanza in view["stanzas"] for line in stanza["lines"] for word in line["words"]):
        for cut in filter(None, map(cuts.get, range(word["start"], word["end"]))):
            start = cut.start() + any("-" in syllable["text"] for syllable in word["syllables"])
            characters[start : cut.end()] = _LEFT_OUT * (cut.end() - start)
    return "".join(characters)


def _shares_letters(word: Word) -> bool:
    return len({syllable["start"] for syllable in word["syllables"]}) < len(word["syllables"])
