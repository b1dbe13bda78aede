"""Which sentences a teacher could print as they are: a mark is wrong only if every labelling rules it out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from spacy_chant.prosody.encoder import ANY_SLASH, NUCLEUS, SLASH, SLOW_NUCLEUS

from .labelling import Excerpt, sentence_lasts
from .targets import gold_targets
from .units import flag_units, unit_spans

LONGEST_PHRASE = 12


class Fault(NamedTuple):
    """kind: "missing slash", "slash", "long phrase", "missing nucleus" or "nucleus". The span is its word's."""

    kind: str
    start: int
    end: int


class JudgedSentence(NamedTuple):
    start: int
    end: int
    errors: list[Fault]


def judge(passage: Excerpt, slashes: Sequence[int], nuclei: Sequence[int]) -> list[JudgedSentence]:
    """The errors in each sentence. The end of a sentence needs no slash.

    slashes: for each, the end of the word before it, or any later offset up to the start of the next.
    nuclei: for each, the offset of any character of its word.
    """
    text, spans = passage.text, unit_spans(passage.text)
    gold = np.array([gold_targets(text, labelling) for labelling in passage.labellings]) > 0
    required, allowed = gold.min(0), gold.max(0)  # [units, 5]
    lasts = required[:, SLASH] & np.any([sentence_lasts(text, marks) for marks in passage.labellings], 0)
    slash, nucleus = flag_units(spans, slashes, slashes=True) | lasts, flag_units(spans, nuclei)

    too_long, first = np.zeros(len(spans), bool), 0
    for last in slash.nonzero()[0]:
        too_long[last] = last - first >= LONGEST_PHRASE and allowed[first:last, ANY_SLASH].any()
        first = last + 1
    wrong = {
        "missing slash": required[:, SLASH] & ~slash,
        "slash": slash & ~allowed[:, ANY_SLASH],
        "long phrase": too_long,
        "missing nucleus": required[:, NUCLEUS] & ~nucleus,
        "nucleus": nucleus & ~allowed[:, SLOW_NUCLEUS],
    }

    sentences, errors, first = [], [], 0
    for unit, (start, end) in enumerate(spans.tolist()):
        errors += [Fault(kind, start, end) for kind, flags in wrong.items() if flags[unit]]
        if lasts[unit]:
            sentences.append(JudgedSentence(int(spans[first, 0]), end, errors))
            errors, first = [], unit + 1
    return sentences


def clean_shares(judged: Iterable[tuple[Excerpt, Sequence[JudgedSentence]]]) -> dict[str, float]:
    """The share of sentences with no error: of "all", and of each kind of passage."""
    clean: dict[str, list[bool]] = defaultdict(list)
    for passage, sentences in judged:
        for name in ("all", passage.kind):
            clean[name] += [not sentence.errors for sentence in sentences]
    return {name: float(mean(flags)) for name, flags in sorted(clean.items())}
