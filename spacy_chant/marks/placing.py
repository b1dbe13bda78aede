"""From the signs of the notation to marks: find the word or syllable that each is on."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ..errors import PinError
from ..lexicon import fold
from ..text.analysis import Analysis
from .kinds import BEAT, KINDS, LEVEL, RESTS, TONE, UNSTRESSED, Kind
from .marks import Pin
from .sign_text import COMMENT, SOUNDS_GIVEN, SPELT_OUT, Sign, malformed

_MEANINGS = {sign: (kind, value) for kind in KINDS.values() for value, sign in kind.signs.items()}
_PREFIXES = sorted((sign for sign, (kind, _) in _MEANINGS.items() if kind.unit == "syllable"), reverse=True)
_PREFIX = re.compile("|".join(map(re.escape, _PREFIXES)))
_STRENGTH = (2, 0, 1)  # the rank of a weak syllable, of the main stress, and of a secondary one


def marked_positions(signs: list[Sign]) -> list[int]:
    """A character of each word that has a sign on it."""
    return [position - sign.startswith(SPELT_OUT) for position, sign, _ in signs if _PREFIX.match(sign)]


def spellings_in(analysis: Analysis, signs: list[Sign]) -> dict[int, str]:
    """By word, the spellings in braces. With no capital in them, braces only show the syllables."""
    found = {}
    for position, sign, line in signs:
        if sign.startswith(SOUNDS_GIVEN):
            found[_word_ending_at(analysis, position, line)] = sign[2:-1]
        elif sign.startswith(SPELT_OUT) and (letters := _PREFIX.sub("", sign[2:-1])) != letters.lower():
            found[_word_ending_at(analysis, position, line)] = letters.removesuffix("-_")
    return found


def _word_ending_at(analysis: Analysis, position: int, line: int) -> int:
    word = int(analysis.end.searchsorted(position))
    if word == analysis.size or analysis.start[word] >= position:
        raise malformed(line, "~{ must come right after a word. Move it, or write \\~ for the character.")
    return word


class Placer:
    """Reads the signs of one text."""

    def __init__(self, analysis: Analysis, text: str) -> None:
        self.analysis, self.text = analysis, text
        self.starts, self.ends = analysis.start.tolist(), analysis.end.tolist()
        self.syllable_starts = analysis.syllable_start.tolist()
        self.stress = analysis.syllable_stress.tolist()

    def pins(self, signs: list[Sign]) -> list[Pin]:
        """A ~ before a word has no syllable. A word's rests are one pin, and count its typed claps."""
        placed: dict[tuple[Kind, int | None], Pin] = {}
        rests: Counter[int] = Counter()
        beaten: dict[int, int] = {}  # the line of each word that has a beat
        for sign, group in groupby(sign for sign in signs if sign.text[0] != COMMENT):
            for pin in self._pins_of(sign, len(list(group))):
                place = pin.kind, pin.syllable if pin.kind is BEAT else pin.word
                # A syllable that is held over a second beat, as in *fi*re, makes that beat a rest.
                if pin.kind is RESTS or (pin.kind is BEAT and place in placed):
                    rests[pin.word] += 1
                elif pin.kind in (LEVEL, TONE) and place in placed:
                    word = self.analysis.text_of(pin.word)
                    raise malformed(sign.line, f"the stress marks on {word!r} contradict each other.")
                else:
                    placed[place] = pin
                if pin.kind is BEAT:
                    beaten[pin.word] = sign.line
        for at, line in beaten.items():
            if placed.get((LEVEL, at)) == Pin(LEVEL, UNSTRESSED, at):
                text = self.analysis.text_of(at)
                raise PinError(f"line {line}: * and ~ on {text!r} contradict each other. Remove one.")
        typed = self.analysis.typed_rests
        return [
            *placed.values(),
            *(Pin(RESTS, count + int(typed[word]), word) for word, count in rests.items()),
        ]

    def _pins_of(self, sign: Sign, count: int) -> Iterator[Pin]:
        if sign.text.startswith(SPELT_OUT):
            yield from () if sign.text.startswith(SOUNDS_GIVEN) else self._spelt_out(sign)
            return
        kind, value = _MEANINGS[sign.text]
        if kind.unit == "word":
            yield from [Pin(kind, value, self._word_before(sign))] * count
            return
        word = self._word_at(sign)
        syllables = self._syllables_at(word, sign.position, kind)
        if kind is BEAT and self.analysis.words["is_settled"][word]:
            # If it was marked as a longer number, the other beats are rests.
            syllables += syllables[:1] * count
        if count > (len(syllables) if kind is BEAT else 1):
            text, repeated = self.analysis.text_of(word), sign.text * min(count, 9)
            raise malformed(sign.line, f"{text!r} has {repeated} on one syllable. Use one {sign.text}.")
        for syllable in syllables[:count]:
            yield Pin(kind, value, word, None if (kind, value) == (LEVEL, UNSTRESSED) else syllable)

    def _spelt_out(self, sign: Sign) -> Iterator[Pin]:
        word, parts = _word_ending_at(self.analysis, sign.position, sign.line), sign.text[2:-1].split("-")
        span = self.analysis.syllables.span(word)
        if len(parts) != span.stop - span.start:
            said = "-".join(self.analysis.written[word])
            raise malformed(
                sign.line, f"{sign.text[:80]} must have the syllables of {said!r}, or respell it."
            )
        for syllable, part in enumerate(parts, span.start):
            for prefix in _PREFIX.findall(part):
                yield Pin(*_MEANINGS[prefix], word, syllable)

    def _word_before(self, sign: Sign) -> int:
        analysis, word = self.analysis, bisect_right(self.ends, sign.position) - 1
        item = min(int(analysis.stream.end.searchsorted(sign.position)), len(analysis.item_stanza) - 1)
        if word < 0 or analysis.item_stanza[analysis.item[word]] != analysis.item_stanza[item]:
            name = sign.text.strip()
            raise malformed(sign.line, f"{name} has no word before it. Move it, or write \\{name}.")
        return word

    def _word_at(self, sign: Sign) -> int:
        """The word that a sign is in, or is before with only quotes or brackets between."""
        position, word = sign.position, bisect_right(self.ends, sign.position)
        if word == len(self.ends) or re.search(r"[\w\s]", self.text[position : self.starts[word]]):
            near = self.text[position : position + 12].partition("\n")[0]
            raise malformed(
                sign.line,
                f"{sign.text} before {near!r} is not on a spoken syllable. "
                f"Put it right before one, or write \\{sign.text[0]} for the character itself.",
            )
        return word

    def _syllables_at(self, word: int, position: int, kind: Kind) -> list[int]:
        """The syllables that a sign could mean, the likeliest first. A numeral's all start in one place."""
        starts, position = self.syllable_starts, max(position, self.starts[word])
        first, end = bisect_left(starts, self.starts[word]), bisect_left(starts, self.ends[word])
        if position > starts[first] or kind is BEAT:
            if position not in starts[first:end]:
                # Writers break syllables differently, but agree on the vowel that comes next.
                letters = range(position, self.ends[word])
                position = next((at for at in letters if fold(self.text[at]) in tuple("aeiouy")), letters[-1])
            end = max(bisect_right(starts, position), first + 1)
            first = bisect_left(starts, starts[end - 1])
        return sorted(range(first, end), key=lambda at: _STRENGTH[self.stress[at]])
