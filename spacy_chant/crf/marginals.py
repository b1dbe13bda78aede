"""The forward-backward algorithm, over all sequences at a step."""

import numpy as np

from .sequences import Sequences

RESCALE = 4  # steps between scalings: few enough that float64 can't underflow


def marginals(
    emissions: np.ndarray, sequences: Sequences, transitions: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The probability of each label at each position, [n, L], and each sequence's log partition, [B].

    emissions: [n, L], -inf for a masked label. Every sequence must keep a path. transitions: [L, L].
    """
    packing, steps = sequences.packing, sequences.packing.steps
    scores = packing.pack(emissions)  # [L, n]
    peak = np.maximum.reduce(scores)
    potentials = np.exp(scores - peak, dtype=np.float64)
    moves = np.exp(transitions, dtype=np.float64)
    arrivals = moves.T.copy()

    forward, scale = potentials.copy(), np.ones(sequences.size)
    previous = forward
    for step, (start, width) in enumerate(steps[1:], 1):
        here = forward[:, start : start + width]
        here *= arrivals.dot(previous[:, :width])
        if step % RESCALE == 0:
            here /= np.add.reduce(here, out=scale[start : start + width])
        previous = here

    potentials /= scale
    backward = np.ones(forward.shape)
    for (start, width), (before, _) in zip(steps[:0:-1], steps[-2::-1]):
        here = slice(start, start + width)
        backward[:, before : before + width] = moves.dot(backward[:, here] * potentials[:, here])

    forward *= backward
    totals = np.add.reduce(forward)  # [n] the same all along a sequence: its partition, as scaled
    forward /= totals
    log_scale = sequences.sum((np.log(scale) + peak).take(packing.packed))
    return forward.take(packing.packed, 1).T, log_scale + np.log(totals.take(packing.rank))
