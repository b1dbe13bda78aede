"""Settle reading pins that contradict each other: the oldest gives way.

The pipeline refuses such pins. A page can't, as deleting a full stop may join two sentence stresses.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ..text.analysis import Analysis
from ..text.levels import PHRASE_STRESS, SENTENCE_STRESS
from .pinning import Found, Unused


def giving_way(analysis: Analysis, pins: list[Found]) -> Unused:
    sentences = analysis.sentences
    unused: Unused = {}
    in_order = sorted(pins, key=lambda pin: pin.word)
    for sentence, group in groupby(in_order, lambda pin: sentences.owner[pin.word]):
        words = range(sentences.starts[sentence], sentences.ends[sentence])
        kept = list(group)
        # Dropping a slash or a nucleus brings its neighbours together, and they may conflict in turn.
        while conflicts := list(_conflicts(kept, words)):
            for conflict, reason in conflicts:
                if not any(pin.age in unused for pin in conflict):
                    unused[min(pin.age for pin in conflict)] = reason
            kept = [pin for pin in kept if pin.age not in unused]
    return unused


def _conflicts(pins: list[Found], words: range) -> Iterator[tuple[list[Found], str]]:
    """Each set of one sentence's pins that can't all hold."""
    levels = {pin.word: pin for pin in pins if pin.kind == "level"}
    joins = {pin.word: pin for pin in pins if pin.kind == "boundary" and not pin.value}
    slashes = {
        pin.word: pin for pin in pins if pin.kind == "boundary" and pin.value and pin.word != words[-1]
    }
    if words[-1] in joins:
        yield [joins[words[-1]]], "A sentence always ends with a pause."

    nuclei = [pin for pin in levels.values() if pin.value >= PHRASE_STRESS]
    for pair in pairwise(sorted(pin for pin in nuclei if pin.value == SENTENCE_STRESS)):
        yield list(pair), "A sentence has only one sentence stress."
    for first, second in pairwise(nuclei):
        between = range(first.word, second.word)
        if all(word in joins for word in between):
            yield [first, second, *map(joins.__getitem__, between)], "Two stresses need a pause between them."

    for before, last in pairwise([words[0] - 1, *slashes, words[-1]]):
        phrase = range(before + 1, last + 1)
        if all(word in levels and levels[word].value < PHRASE_STRESS for word in phrase):
            edges = [slashes[word] for word in (before, last) if word in slashes]
            yield [*map(levels.__getitem__, phrase), *edges], "Each phrase needs one stressed word."
