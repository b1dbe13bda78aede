"""Exact Viterbi and N-best search, over all sequences at a step."""

from typing import NamedTuple

import numpy as np

from .graph import Graph
from .sequences import Sequences

_DEAD_END = np.float32(-1e30)  # stands for -inf where that would be subtracted from itself


class Paths(NamedTuple):
    """Label sequences, best first. A score of -inf means that there is no such path."""

    labels: np.ndarray  # [n, N]
    scores: np.ndarray  # [B, N]


class Lattice:
    """The paths of a graph through some sequences. To mask a label at a position, set its emission to -inf.

    One backward pass gives each arc at each position its regret: how much is lost by taking it, when the best is
    made of all that follows. A path's score is the best score less the regrets along it.
    """

    def __init__(
        self, emissions: np.ndarray, sequences: Sequences, graph: Graph, endings: np.ndarray | None = None
    ) -> None:
        """emissions: [n, L]. endings: [B, S] each sequence's own score for ending in each state."""
        self.graph, self.packing = graph, sequences.packing
        target = graph.target.T.copy()  # [D, S]
        arcs = self.packing.pack(emissions).take(graph.label.T, 0)  # [D, S, n]
        arcs += graph.weight.T[:, :, None]
        # The best that can be added from each state to the end. Short sequences join as the pass reaches them.
        to_come = graph.final[:, None].repeat(sequences.count, axis=1)  # [S, B]
        if endings is not None:
            to_come[:, self.packing.rank] += endings.T
        for start, width in reversed(self.packing.steps):
            here, best = arcs[:, :, start : start + width], to_come[:, :width]
            here += best.take(target, 0)
            np.maximum.reduce(here, out=best)
        self.from_start = to_come.take(graph.starts, 0).T  # [B, I] in packed order
        self.regrets = np.subtract(np.maximum.reduce(arcs, initial=_DEAD_END), arcs, out=arcs).reshape(
            len(arcs), -1
        )
        """[D, S * n]"""

    def viterbi(self) -> np.ndarray:
        """[n] The labels of each sequence's best path."""
        return self._follow(self.graph.starts.take(self.from_start.argmax(1, keepdims=True)))[:, 0]

    def best_from_each_start(self) -> Paths:
        starts = self.graph.starts[None].repeat(len(self.from_start), 0)
        return Paths(self._follow(starts), self.from_start.take(self.packing.rank, 0))

    def _follow(self, state: np.ndarray) -> np.ndarray:
        """[B, N] -> [n, N] The labels from some states on: at each step, the first arc with no regret."""
        graph, packing = self.graph, self.packing
        size, n_arcs = len(packing.packed), len(self.regrets)
        place, arcs = np.arange(size)[:, None], np.empty((size, state.shape[1]), np.intp)
        for start, width in packing.steps:
            here, state = slice(start, start + width), state[:width]
            choice = self.regrets.take(state * size + place[here], 1).argmin(0)
            state = graph.target.take(np.add(state * n_arcs, choice, arcs[here]))
        return graph.label.take(arcs.take(packing.packed, 0))

    def best(self, n_best: int = 1) -> Paths:
        """The N best paths of each sequence.

        A prefix's regret is that of its best completion, so a beam of the N least keeps just the N best paths.
        Take two positions, where A scores 3 then 1, B scores 2 then 5, and changing the label costs 3:

            regrets    first   after A   after B         beam of 2   prefixes
            to A         2        1         7            step 1      B (0), A (2)
            to B         0        0         0            step 2      BB (0), AB (2); dropped: AA (3), BA (7)

        The best score is 7, so BB scores 7 and AB 5.

        >>> from spacy_chant.crf import chain
        >>> emissions = np.array([[3, 2], [1, 5]], np.float32)
        >>> paths = Lattice(emissions, Sequences([2]), chain(np.array([[0, -3], [-3, 0]]))).best(2)
        >>> paths.labels.T.tolist(), paths.scores.tolist()
        ([[1, 1], [0, 1]], [[7.0, 5.0]])
        """
        graph, packing, n_starts = self.graph, self.packing, len(self.graph.starts)
        size, count, n_arcs = len(packing.packed), len(packing.rank), len(self.regrets)
        beam, best_score = max(n_best, n_starts), np.maximum.reduce(self.from_start, 1, keepdims=True)
        state, regret = np.zeros((count, beam), np.intp), np.empty((count, beam), np.float32)
        state[:, :n_starts], regret[:, n_starts:] = graph.starts, np.inf
        regret[:, :n_starts] = np.maximum(best_score, _DEAD_END) - self.from_start

        place, every_arc = np.arange(size)[:, None], np.arange(graph.label.size).reshape(graph.label.shape)
        first_option = np.arange(0, count * beam * n_arcs, beam * n_arcs)[:, None]
        chosen, arcs = np.empty((2, size, beam), np.intp)  # among all options of its step; in the graph
        for start, width in packing.steps:
            here, active = slice(start, start + width), state[:width]
            onward = self.regrets.take(active * size + place[here], 1).transpose(1, 2, 0)
            options = np.add(onward, regret[:width, :, None], order="C")  # [width, beam, D]
            # The first of equals is kept, so the best path is the same for any N and on any CPU.
            least = options.reshape(width, -1).argsort(1, "stable")[:, :beam]
            least = np.add(least, first_option[:width], chosen[here])
            regret[:width], arcs[here] = options.take(least), every_arc.take(active, 0).take(least)
            state[:width] = graph.target.take(arcs[here])

        # Follow each path back from its end, so that a column holds one path all along.
        parents = np.floor_divide(chosen, n_arcs, out=chosen)
        path = np.arange(count * beam).reshape(count, beam)
        for start, width in reversed(packing.steps):
            here, active = slice(start, start + width), path[:width]
            arcs[here], path[:width] = arcs[here].take(active), parents[here].take(active)
        labels = graph.label.take(arcs[:, :n_best].take(packing.packed, 0))
        return Paths(labels, (best_score - regret[:, :n_best]).take(packing.rank, 0))
