"""Cut a view's lines into pieces."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from .layers import Placed, after_word, before_word, pitch_over, room_for_ipa
from .options import Options
from .pieces import (
    BEAT,
    CIRCLE,
    CUE,
    DOUBTFUL,
    GAP,
    GUESSED,
    HYPHEN,
    IPA,
    LEAD,
    LINK,
    PITCH,
    SLASH,
    SPEAKER,
    STRESS,
    TEXT,
    TONE,
    Parts,
    Piece,
    harmless,
    piece,
    punctuation_end,
)
from .rests import rests_of
from .schema import Label, Line, Stanza, Syllable, View, Word
from .timing import BEATS_PER_BAR

_EXTENT = itemgetter(0, 1)
_LEFT_OUT = "\0"  # holds the place of a character that isn't drawn
_LINE_HYPHEN = re.compile(r"(?<=\w)[-‐\u00ad][ \t]*[\r\n]\s*(?=\w)")
_OPENERS = "\"'“‘«([「（"


class Cutter:
    def __init__(self, view: View, options: Options, layers: frozenset[str]) -> None:
        """layers: the kinds of piece to draw. CUE stands for a choice of arrows."""
        self.layers, self._is_layered = layers, not layers.isdisjoint({TONE, CUE, IPA, LINK})
        self.typed, self.options, self.is_chant = view["text"], options, view["style"] == "chant"
        self.text = _with_words_whole(view)
        self._has_broken_words = _LEFT_OUT in self.text
        self.flagging = (options.flag_doubtful or options.flag_guessed) and CIRCLE not in layers

    def lines(self, stanza: Stanza) -> Iterator[Parts]:
        rests = rests_of(stanza, self.text, self.options.interactive) if BEAT in self.layers else {}
        end = -1
        for line in stanza["lines"]:
            runs_on = end >= 0 and not self.typed[end : line["start"]].strip(" \t")
            start, end, words = line["start"], line["end"], line["words"]
            spans = self._marks(line, rests) if self.layers else []
            first, last = start, end
            if words:
                first = max(self.text.rfind(" ", start, words[0]["start"]) + 1, start)
                last = punctuation_end(self.text, words[-1], end)
            for label in line["labels"]:
                spans += self._label(label, rests)
                if label["role"] == "rest" and self.is_chant:
                    first, last = min(first, label["start"]), max(last, label["end"])
                elif label["end"] <= (words[0]["start"] if words else end) and label["role"] != "cue":
                    first = max(first, label["end"])
            if PITCH in self.layers and not self.is_chant:
                spans += pitch_over(words)
            if line["labels"] or self.options.interactive or PITCH in self.layers:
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

    def _fill(self, spans: list[Placed], cursor: int, stop: int, kind: str) -> list[Piece]:
        """The pieces of the spans, and the text between them."""
        text = self.text
        pieces: list[Piece] = []
        for start, end, each in spans:
            if start > cursor:
                pieces.append((kind, text[cursor:start], 0, "", None))
            pieces.append(each)
            cursor = max(cursor, end)
        if stop > cursor:
            pieces.append((kind, text[cursor:stop], 0, "", None))
        return pieces

    def _label(self, label: Label, rests: dict[int, list[Piece]]) -> list[Placed]:
        start, end, role = label["start"], label["end"], label["role"]
        if role == "rest" and self.is_chant and not self.layers:
            return [(start, end, piece(TEXT, ""))]  # it would give the answer away
        if role == "rest" and start in rests:
            return [(start, end, each) for each in rests[start]]
        return [(start, end, piece(CUE if role in ("cue", "rest") else SPEAKER, self.text[start:end]))]

    def _marks(self, line: Line, rests: dict[int, list[Piece]]) -> list[Placed]:
        text, layers, interactive, words = self.text, self.layers, self.options.interactive, line["words"]
        spans: list[Placed] = []
        for number, word in enumerate(words, 1):
            if BEAT in layers:
                spans += self._lead(word)
            if IPA in layers:
                spans += before_word(word, layers)
            spans += self._syllables(word)
            if self._is_layered:
                spans += after_word(word, layers, interactive)
            if interactive or word["rests"] or word["boundary"] or IPA in layers:
                at = punctuation_end(
                    text, word, words[number]["start"] if number < len(words) else line["end"]
                )
                place = (word["start"], None, None) if interactive else None
                if IPA in layers:
                    spans += room_for_ipa(word, text[word["start"] : at], at, layers)
                if interactive:
                    spans.append((at, at, (GAP, "", 0, "", place)))
                spans += [(at, at, rest) for rest in rests.get(word["start"], ())]
                if word["boundary"] and SLASH in layers:
                    spans.append((at, at, (SLASH, "//" if word["sentence_end"] else "/", 0, "", place)))
        return spans

    def _syllables(self, word: Word) -> list[Placed]:
        """The usual word takes a short way: no flag, and each syllable in its own letters."""
        flags, syllables = self._flags(word) if self.flagging else "", word["syllables"]
        if self.layers.isdisjoint((BEAT, STRESS, CIRCLE)):
            return []
        if (
            self.is_chant
            or flags
            or self.options.interactive
            or CIRCLE in self.layers
            or _shares_letters(word)
        ):
            is_plain = not (flags or self.options.interactive or CIRCLE in self.layers)
            return (
                []
                if is_plain and all(each["beat"] is None for each in syllables)
                else self._word(word, flags)
            )
        return [
            (
                each["start"],
                each["end"],
                (STRESS, self.text[each["start"] : each["end"]], each["level"] or 0, "", None),
            )
            for each in syllables
        ]

    def _flags(self, word: Word) -> str:
        doubtful = self.options.flag_doubtful and word["doubt"] >= self.options.doubt_threshold
        return f"{DOUBTFUL * doubtful} {GUESSED * (self.options.flag_guessed and word['guessed'])}".strip()

    def _lead(self, word: Word) -> list[Placed]:
        """A word's first beat takes into its cell the letters and the quotes before it."""
        first = next((each["start"] for each in word["syllables"] if each["beat"] is not None), None)
        if first is None or (first > word["start"] and not self.options.whole_words):
            return []
        start = word["start"]
        while (
            start
            and self.text[start - 1] in _OPENERS
            and self.text[max(start - 2, 0) : start - 1] in " " + _OPENERS
        ):
            start -= 1
        return [(start, start, piece(LEAD, LEAD))] if start < first or IPA in self.layers else []

    def _word(self, word: Word, flags: str) -> list[Placed]:
        """Syllables that share their letters ("25") take one mark, or are written out if they need more."""
        spans: list[Placed] = []
        syllables = word["syllables"]
        interactive = self.options.interactive
        has_circles = CIRCLE in self.layers
        extents = [(syllable["start"], syllable["end"]) for syllable in syllables]
        is_cut = not self.options.whole_words  # at the next beat
        for (start, end), group in groupby(range(len(syllables)), extents.__getitem__):
            indices, written = list(group), self.text[start:end]
            beats = [index for index in indices if syllables[index]["beat"] is not None]
            as_said = len(indices) > 1 and (interactive or has_circles or len(beats) > 1)
            if not as_said:
                indices = beats or [max(indices, key=lambda index: syllables[index]["level"] or 0)]
            for index in indices:
                kind, value = self._mark_on(syllables[index])
                if index != indices[0]:
                    spans.append((start, end, piece(TEXT, "-")))
                elif (
                    kind == BEAT and is_cut and start > word["start"] and self.text[start - 1] not in "-‐‑－"
                ):
                    spans.append((start, start, piece(HYPHEN, "-")))
                is_cut |= kind == BEAT
                shown = harmless(syllables[index]["text"]) if as_said else written
                place = (word["start"], index, syllables[index]["beat"]) if interactive else None
                spans.append((start, end, (kind, shown, value, flags, place)))
            if as_said:
                spans.append((start, end, piece(CUE, f" ({written})")))
        return spans

    def _mark_on(self, syllable: Syllable) -> tuple[str, int]:
        beat, level = syllable["beat"], syllable["level"] or 0
        if CIRCLE in self.layers:
            return CIRCLE, STRESS in self.layers and (beat is not None or level > 1)
        if not self.is_chant:
            return STRESS, level
        return (TEXT, 0) if beat is None else (BEAT, beat % BEATS_PER_BAR + 1)


def _with_words_whole(view: View) -> str:
    """The text to draw, less the hyphen and the break inside a word that a line's end cut."""
    text = harmless(view["text"])
    cuts = {found.start(): found for found in _LINE_HYPHEN.finditer(view["text"])}
    if not cuts:
        return text
    characters = list(text)
    for word in (word for stanza in view["stanzas"] for line in stanza["lines"] for word in line["words"]):
        for cut in filter(None, map(cuts.get, range(word["start"], word["end"]))):
            start = cut.start() + any("-" in syllable["text"] for syllable in word["syllables"])
            characters[start : cut.end()] = _LEFT_OUT * (cut.end() - start)
    return "".join(characters)


def _shares_letters(word: Word) -> bool:
    return len(word["syllables"]) > 1 and len({syllable["start"] for syllable in word["syllables"]}) < len(
        word["syllables"]
    )
