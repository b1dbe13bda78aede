"""Cut a view's lines into the pieces that every visual format draws."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from .options import Options
from .schema import Label, Line, Stanza, Style, Word
from .timing import BEATS_PER_BAR, beats_of

# Kinds of piece. A HYPHEN is ours, where a beat cuts a word; an OPENER is a quote or bracket before a beat.
TEXT, BEAT, REST, STRESS, SLASH = "text", "beat", "rest", "stress", "slash"
SPEAKER, CUE, HYPHEN, OPENER, GAP = "speaker", "cue", "hyphen", "opener", "gap"
DOUBTFUL, GUESSED = "doubtful", "guessed"

Place = tuple[int | None, int | None, int | None]
"""For the interactive option: the word's start, the syllable's index, the beat's number."""

Piece = tuple[str, str, int, str, Place | None]
"""Kind, text, value (a count in the bar or a stress level), flags, place. Bare tuples are made five times
faster than named ones, and equal pieces recur so often that a format can draw each only once."""

_Span = tuple[int, int, Piece]
_EXTENT = itemgetter(0, 1)
_BLANKS = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029\ufeff]")
# Controls, overrides of writing direction, and what XML or UTF-8 can't hold.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CLOSING = re.compile(r"""(?:[.,!?;:…)\]}"'”’»、。！？，．：；）」–—-]| (?=[!?;:,.…]|[–—-]+ ))*""")
_OPENERS = "\"'“‘«([「（"


class Parts(NamedTuple):
    """A line: what stands before the speech (a speaker, a number), the speech, and what follows (a gloss)."""

    head: list[Piece]
    body: list[Piece]
    tail: list[Piece]
    text: str = ""


def piece(kind: str, text: str, value: int = 0, flags: str = "") -> Piece:
    return kind, text, value, flags, None


def harmless(text: str) -> str:
    """The text on one line, and with nothing that a terminal or a parser would act on. Offsets hold."""
    return _HARMFUL.sub("\ufffd", _BLANKS.sub(" ", text))


def text_of(pieces: list[Piece]) -> str:
    return "".join([each[1] for each in pieces])


def punctuation_end(text: str, word: Word, limit: int) -> int:
    """Where the punctuation that closes a word ends: the place for a rest or a slash."""
    match = _CLOSING.match(text, word["end"], limit)
    return match.end() if match else word["end"]


class Cutter:
    def __init__(self, text: str, style: Style, options: Options) -> None:
        self.text, self.options, self.is_chant = harmless(text), options, style == "chant"
        self.flagging = options.flag_doubtful or options.flag_guessed

    def lines(self, stanza: Stanza, marked: bool = True) -> Iterator[Parts]:
        rests = self._rests(stanza) if marked and self.is_chant else {}
        for line in stanza["lines"]:
            start, end, words = line["start"], line["end"], line["words"]
            spans = self._marks(line, rests) if marked else []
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
            if line["labels"] or self.options.interactive:
                spans.sort(key=_EXTENT)
            head = tail = []
            if first > start:
                head = self._fill([span for span in spans if span[0] < first], start, first, CUE)
                spans = [span for span in spans if span[0] >= first]
            if last < end:
                tail = self._fill([span for span in spans if span[1] > last], last, end, CUE)
                spans = [span for span in spans if span[1] <= last]
            yield Parts(head, self._fill(spans, first, last, TEXT), tail, self.text[start:end])

    def _fill(self, spans: list[_Span], cursor: int, stop: int, kind: str) -> list[Piece]:
        """The pieces of the spans, and the text between them."""
        text, pieces = self.text, []
        for start, end, each in spans:
            if start > cursor:
                pieces.append((kind, text[cursor:start], 0, "", None))
            pieces.append(each)  # type: ignore[arg-type]
            cursor = end
        if stop > cursor:
            pieces.append((kind, text[cursor:stop], 0, "", None))
        return pieces  # type: ignore[return-value]

    def _label(self, label: Label, rests: dict[int, list[Piece]]) -> list[_Span]:
        start, end, role = label["start"], label["end"], label["role"]
        if role == "rest" and self.is_chant:
            shown = rests.get(start) or [piece(TEXT, "")]
            return [(start, end, each) for each in shown]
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

    def _rests(self, stanza: Stanza) -> dict[int, list[Piece]]:
        """The rests by the start of the cue that they replace, or else of the word that they follow."""
        cues = [label for line in stanza["lines"] for label in line["labels"] if label["role"] == "rest"]
        words = [word for line in stanza["lines"] for word in line["words"]] if cues else []
        # Each cue's calls, as in "(clap, stamp)", listed under the word before it.
        calls: dict[int | None, list[tuple[int, str]]] = {}
        before = None
        for item in sorted([*words, *cues], key=itemgetter("start")):
            if "role" not in item:
                before = item["start"]
                continue
            named = _CALL.findall(self.text, item["start"], item["end"]) or ["clap"]
            calls.setdefault(before, []).extend((item["start"], call) for call in named)
        rests: dict[int, list[Piece]] = {}
        silent = [beat for beat in beats_of(stanza) if beat.syllable is None]
        for after, group in groupby(silent, lambda beat: beat.word["start"] if beat.word else None):
            numbers = [beat.number for beat in group]
            typed = calls.get(after) or [(after or 0, "clap")]
            if len(typed) != len(numbers):
                typed = typed[:1] * len(numbers)
            for number, (at, call) in zip(numbers, typed):
                place = (after, None, number) if self.options.interactive else None
                rests.setdefault(at, []).append((REST, f"({call})", number % BEATS_PER_BAR + 1, "", place))
        return rests


_CALL = re.compile(r"\b(?!twice|times)[^\W\d]{3,}")


def _shares_letters(word: Word) -> bool:
    return len({syllable["start"] for syllable in word["syllables"]}) < len(word["syllables"])
