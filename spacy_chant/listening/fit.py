"""How well some placed phones suit their sound."""

import numpy as np

from .aligner import HeardPhone

SQUEEZE_COST = 26  # of a share of 1, in the units of a frame's fit


def fit(phones: list[HeardPhone]) -> float:
    return float(np.average([phone.fit for phone in phones], weights=[phone.seconds for phone in phones]))


def squeezed(phones: list[HeardPhone]) -> float:
    """The share that are as short as the aligner can make them, as those are that weren't said."""
    return float(np.mean([phone.seconds < 0.035 for phone in phones]))


def misfit(phones: list[HeardPhone]) -> float:
    return SQUEEZE_COST * squeezed(phones) - fit(phones)
