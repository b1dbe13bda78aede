"""Whether a paper's finding holds on our corpora, by a paired bootstrap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_chant.pipeline.scoring import Counts, summarise

from ..results import RESAMPLES

LITTLE = 0.01  # "changes little" means by less than this


class Difference(NamedTuple):
    value: float
    low: float
    high: float


def difference(first: Sequence[Counts], second: Sequence[Counts], score: str) -> Difference:
    """The lead on a score such as "beat_f", and its 95% interval. Both methods get the same resamples."""
    measure, size = score.rpartition("_")[0], len(first)
    draws = np.random.RandomState(0).multinomial(size, [1 / size] * size, RESAMPLES)
    weights = np.vstack([np.ones(size), draws])  # [1 + resamples, texts]: first the corpus as it is

    def scores(counts: Sequence[Counts]) -> np.ndarray:
        totals = weights @ [text.get(measure, (0, 0, 0)) for text in counts]
        return np.array([summarise([{measure: total}]).get(score, 0.0) for total in totals])

    leads = scores(first) - scores(second)
    return Difference(float(leads[0]), *np.percentile(leads[1:], [2.5, 97.5]).tolist())


def verdict(lead: Difference, same: bool) -> str:
    """same: the claim is that the methods score about the same, not that the first is better."""
    if not same:
        return "replicates" if lead.low > 0 else "reversed" if lead.high < 0 else "not shown"
    if max(-lead.low, lead.high) < LITTLE:
        return "replicates"
    return "contradicted" if max(lead.low, -lead.high) > LITTLE else "not shown"
