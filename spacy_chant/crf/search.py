"""Exact Viterbi and N-best search, over all sequences at a step.

A backward pass finds the best completion from every state. With those known, a forward beam of width N
keeps exactly the prefixes of the N best paths.
"""

from typing import NamedTuple

import numpy as np

from .graph import Graph
from .sequences import Sequences


class Paths(NamedTuple):
    """Label sequences, best first. A score of -inf means that there is no such path."""

    labels: np.ndarray  # [n, N]
    scores: np.ndarray  # [B, N]


class Lattice:
    """The paths of a graph through some sequences. To mask a label at a position, set its emission to -inf."""

    def __init__(
        self, emissions: np.ndarray, sequences: Sequences, graph: Graph, endings: np.ndarray | None = None
    ) -> None:
        """emissions: [n, L]. endings: [B, S] each sequence's own score for ending in each state."""
        self.graph = graph
        self.packing = sequences.packing
        self.emissions = self.packing.pack(emissions)  # [L, n]
        self.completions = graph.final[:, None].repeat(sequences.size, axis=1)  # [S, n]
        self._last = self.packing.packed.take(sequences.lasts)  # [B]
        if endings is not None:
            self.completions[:, self._last] += endings.T
        self._complete()

    def _complete(self) -> None:
        """Fill in the best score from each state, entered at each position, to the end of the sequence."""
        graph, steps = self.graph, self.packing.steps
        completions = self.completions
        label, target, weight = graph.label.T.copy(), graph.target.T.copy(), graph.weight.T[:, :, None]
        for (start, width), (previous, _) in zip(steps[:0:-1], steps[-2::-1]):
            arcs = completions[:, start : start + width].take(target, 0)  # [D, S, width]
            arcs += self.emissions[:, start : start + width].take(label, 0)
            arcs += weight
            np.maximum.reduce(arcs, axis=0, out=completions[:, previous : previous + width])

    def best(self, n_best: int = 1) -> Paths:
        """The N best paths of each sequence."""
        graph, steps, rank = self.graph, self.packing.steps, self.packing.rank
        size, count, n_arcs = self.emissions.shape[1], len(rank), graph.label.shape[1]
        beam = max(n_best, len(graph.starts))
        # Flat indices, so that a step needs only `take`.
        label_at, target_at = graph.label * size, graph.target * size
        place = np.arange(size)[:, None, None]
        beam_start = np.arange(0, count * beam * n_arcs, beam * n_arcs)[:, None]

        state = np.zeros((count, beam), np.intp)
        state[:, : len(graph.starts)] = graph.starts
        score = np.zeros((count, beam, 1), np.float32)
        score[:, len(graph.starts) :] = -np.inf
        chosen = np.empty((size, beam), np.intp)  # the arc taken, counted over all arcs of the step
        emitted = np.empty((size, beam), np.intp)
        for start, width in steps:
            here, active = slice(start, start + width), state[:width]
            labels, at = label_at.take(active, 0), place[here]  # [width, N, D]
            prefix = graph.weight.take(active, 0)
            prefix += score[:width]
            prefix += self.emissions.take(labels + at)
            total = (self.completions.take(target_at.take(active, 0) + at) + prefix).reshape(width, -1)
            # Both take the first of equals, so the best path is the same for any N and on any CPU.
            top = total.argmax(1, keepdims=True) if beam == 1 else (-total).argsort(1, "stable")[:, :beam]
            top = np.add(top, beam_start[:width], chosen[here])
            score[:width, :, 0] = prefix.take(top)
            emitted[here] = labels.take(top)
            state[:width] = graph.target.take(active, 0).take(top)

        if beam > 1:
            self._trace(chosen // n_arcs, emitted)
        scores = score.take(rank, 0)[:, :, 0] + self.completions[state.take(rank, 0), self._last[:, None]]
        return Paths(emitted.take(self.packing.packed, 0)[:, :n_best] // max(size, 1), scores[:, :n_best])

    def _trace(self, parents: np.ndarray, emitted: np.ndarray) -> None:
        """Reorder each step's labels in place, so that a column follows one path from end to end."""
        count, beam = len(self.packing.rank), emitted.shape[1]
        path = np.arange(count * beam).reshape(count, beam)
        for start, width in self.packing.steps[::-1]:
            here, active = slice(start, start + width), path[:width]
            emitted[here] = emitted[here].take(active)
            path[:width] = parents[here].take(active)
