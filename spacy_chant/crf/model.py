"""A trained CRF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..lazy import lazy
from .graph import Graph, chain
from .search import Lattice
from .sequences import Sequences
from .templates import Columns, Templates
from .weights import Weights


@dataclass(frozen=True, eq=False)
class CRF:
    """Weights and the templates that they belong to. It is never changed, so threads can share it."""

    labels: Sequence[str]
    templates: Templates
    weights: Weights
    transitions: np.ndarray  # [L, L] from, to

    @lazy
    def graph(self) -> Graph:
        return chain(self.transitions)

    def emissions(self, columns: Columns, sequences: Sequences) -> np.ndarray:
        """[n, L] The score of each label at each position."""
        return self.weights.score(self.templates.ids(columns, sequences))

    def predict(self, columns: Columns, sequences: Sequences) -> np.ndarray:
        """[n] The labels of each sequence's best path."""
        return Lattice(self.emissions(columns, sequences), sequences, self.graph).viterbi()

    def to_dict(self) -> dict[str, Any]:
        return {
            "labels": list(self.labels),
            "templates": self.templates.texts,
            "weights": self.weights.to_dict(),
            "transitions": self.transitions,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "CRF":
        weights = Weights.from_dict(data["weights"])
        return cls(data["labels"], Templates(data["templates"]), weights, data["transitions"])
