"""Which pins hold and which give way: of those that contradict each other, the oldest.

The library raises an error for a pin that gives way. The page drops it and says why, since deleting one full stop
can join two sentence stresses.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..errors import PinError
from ..text.analysis import Analysis
from .kinds import BEAT, BOUNDARY, LEVEL, PHRASE_STRESS, RESTS, SENTENCE_STRESS, TONE, UNSTRESSED
from .marks import Marks, Pin

Refusals = dict[int, str]
"""Why each pin that can't hold can't, by its age: its place among the pins, oldest first."""


def pinned_marks(analysis: Analysis, pins: Sequence[Pin], style: str) -> Marks:
    """The marks of one style that some pins fix. All of them must hold."""
    if not pins:
        return Marks(analysis)
    pins = [each for pin in pins for each in implied_by(pin) if each.kind.style == style]
    for age, reason in refusals(analysis, pins).items():
        word = analysis.text_of(pins[age].word)
        raise PinError(f"The pin on {word!r} contradicts the text or another pin. {reason}")
    nuclei = [Pin(LEVEL, PHRASE_STRESS, word, syllable) for kind, _, word, syllable in pins if kind is TONE]
    return Marks(analysis).put([*nuclei, *pins])


def implied_by(pin: Pin) -> list[Pin]:
    """A word that is pinned as not stressed takes no beat either."""
    return [pin, Pin(BEAT, False, pin.word)] if (pin.kind, pin.value) == (LEVEL, UNSTRESSED) else [pin]


def refusals(analysis: Analysis, pins: Sequence[Pin], as_written: bool = False) -> Refusals:
    """as_written: check only each pin's own place, and let a phrase have no nucleus or several."""
    refused: Refusals = {}
    claimed: dict[tuple[object, int], object] = {}
    for age, pin in reversed(list(enumerate(pins))):
        claims = _claims(analysis, pin)
        if reason := _against_the_text(analysis, pin):
            refused[age] = reason
        elif any(claimed.get(place, value) != value for place, value in claims.items()):
            refused[age] = "A newer pin is in the same place."
        else:
            claimed |= claims
    if as_written:
        return refused

    phrasing = [age for age, pin in enumerate(pins) if pin.kind.style == "reading" and age not in refused]
    phrasing.sort(key=lambda age: pins[age].word)
    for sentence, group in groupby(phrasing, lambda age: int(analysis.sentences.owner[pins[age].word])):
        kept = {age: pins[age] for age in group}
        # Dropping a slash or a nucleus brings its neighbours together, and they may conflict in turn.
        while conflicts := list(_conflicts(analysis, kept, sentence)):
            for ages, reason in conflicts:
                if refused.keys().isdisjoint(ages):
                    refused[min(ages)] = reason
                    del kept[min(ages)]
    return refused


def _claims(analysis: Analysis, pin: Pin) -> dict[tuple[object, int], object]:
    """The places that a pin takes, with what it puts in each."""
    kind, value, word, syllable = pin
    if kind.unit == "word":
        return {(kind, word): value}
    if kind is TONE:
        return {(kind, word): value, (PHRASE_STRESS, word): True}
    if syllable is None and value == kind.values[0] and kind is not LEVEL:
        return {
            (kind, at): value for at in range(analysis.syllables.starts[word], analysis.syllables.ends[word])
        }
    at = analysis.main_syllable[word] if syllable is None else syllable
    if kind is LEVEL:
        return {
            (kind, word): (value, at if value > UNSTRESSED else None),
            (PHRASE_STRESS, word): value >= PHRASE_STRESS,
        }
    return {(kind, at): value}


def _against_the_text(analysis: Analysis, pin: Pin) -> str | None:
    kind, value, word, _ = pin
    if kind is RESTS and value < analysis.typed_rests[word]:
        return "This clap is typed in your text. Delete it there."
    if kind is RESTS and value > analysis.typed_rests[word] and analysis.shares_token[word]:
        return "There is no room for a clap here. Add a space."
    if kind is BOUNDARY and value and analysis.inseparable[word]:
        return "There is no room for a pause here. Add a space."
    if kind is BOUNDARY and not value and analysis.sentences.after[word] == 0:
        return "A sentence always ends with a pause."
    if kind is TONE and not value:
        return "A stressed word always has a tone."
    return None


def _conflicts(analysis: Analysis, pins: dict[int, Pin], sentence: int) -> Iterator[tuple[list[int], str]]:
    """Each set of one sentence's pins that can't all hold. pins: by age, in the order of their words."""
    first, last = analysis.sentences.starts[sentence], analysis.sentences.lasts[sentence]
    levels = {pin.word: age for kind in (TONE, LEVEL) for age, pin in pins.items() if pin.kind is kind}
    gaps = {pin.word: age for age, pin in pins.items() if pin.kind is BOUNDARY and pin.word != last}
    slashes = {word: age for word, age in gaps.items() if pins[age].value}
    nuclei = {
        word: age
        for word, age in levels.items()
        if pins[age].kind is TONE or pins[age].value >= PHRASE_STRESS
    }

    for pair in pairwise(sorted(age for age in nuclei.values() if pins[age].value == SENTENCE_STRESS)):
        yield list(pair), "A sentence has only one sentence stress."
    for one, other in pairwise(nuclei):
        between = range(one, other)
        if all(analysis.inseparable[word] or (word in gaps and word not in slashes) for word in between):
            joins = [gaps[word] for word in between if word in gaps and not analysis.inseparable[word]]
            yield [nuclei[one], nuclei[other], *joins], "Two stresses need a pause between them."
    for before, end in pairwise([first - 1, *slashes, last]):
        phrase = range(before + 1, end + 1)
        if all(word in levels and word not in nuclei for word in phrase):
            edges = [slashes[word] for word in (before, end) if word in slashes]
            yield [*(levels[word] for word in phrase), *edges], "Each phrase needs one stressed word."
