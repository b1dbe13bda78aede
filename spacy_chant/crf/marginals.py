"""The forward-backward algorithm, over all sequences at a step."""

import numpy as np

from .sequences import Sequences


def marginals(
    emissions: np.ndarray, sequences: Sequences, transitions: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The probability of each label at each position, [n, L], and each sequence's log partition, [B].

    emissions: [n, L], -inf for a masked label. Every sequence must keep a path. transitions: [L, L].
    """
    packing, steps = sequences.packing, sequences.packing.steps
    scores = packing.pack(emissions)  # [L, n]
    peak = np.maximum.reduce(scores, axis=0)
    potentials = np.exp(scores - peak).astype(np.float64)
    moves = np.exp(transitions, dtype=np.float64)

    # Each step is scaled to sum to one, so that nothing underflows.
    forward, scale = potentials.copy(), np.empty(sequences.size)
    previous = None
    for start, width in steps:
        here = forward[:, start : start + width]
        if previous is not None:
            here *= moves.T @ previous[:, :width]
        here /= np.add.reduce(here, axis=0, out=scale[start : start + width])
        previous = here

    potentials /= scale
    backward = np.ones_like(forward)
    for (start, width), (before, _) in zip(steps[:0:-1], steps[-2::-1]):
        here = slice(start, start + width)
        backward[:, before : before + width] = moves @ (backward[:, here] * potentials[:, here])

    forward *= backward
    log_partition = sequences.sum((np.log(scale) + peak).take(packing.packed))
    return forward.take(packing.packed, axis=1).T, log_partition
