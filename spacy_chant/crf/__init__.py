"""Linear-chain CRFs: trained by CRFsuite, decoded in batches by NumPy. This package knows no English."""

from .graph import Graph, chain, counted
from .marginals import marginals
from .model import CRF
from .search import Lattice, Paths
from .sequences import Sequences, running_sum
from .shortcuts import exactly_one, local_labels, top_labels
from .templates import Columns, Templates, value_id
from .weights import Weights

__all__ = [
    "CRF",
    "Columns",
    "Graph",
    "Lattice",
    "Paths",
    "Sequences",
    "Templates",
    "Weights",
    "chain",
    "counted",
    "exactly_one",
    "local_labels",
    "marginals",
    "running_sum",
    "top_labels",
    "value_id",
]
