"""Fit a CRF with CRFsuite, and export its weights."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite

from ..errors import ChantError
from .model import CRF
from .sequences import Sequences
from .templates import Templates
from .weights import Weights, on_grid


def train(
    labels: Sequence[str],
    templates: Templates,
    ids: np.ndarray,
    gold: np.ndarray,
    sequences: Sequences,
    settings: Mapping[str, Any],
) -> CRF:
    """ids: [T, n] from `templates.ids`. gold: [n] indices into `labels`.

    settings: CRFsuite's parameters, and its `algorithm` (default "lbfgs").
    """
    if not sequences.count:
        raise ChantError("There are no examples to train on. Give at least one marked text.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.crfsuite"
        run_crfsuite(ids, gold, sequences, settings, path)
        weights, transitions = export(path, len(labels))
    return CRF(labels, templates, weights, transitions)


def train_pooled(
    labels: Sequence[str],
    templates: Templates,
    ids: np.ndarray,
    gold: np.ndarray,
    sequences: Sequences,
    settings: Mapping[str, Any],
    group: np.ndarray,
) -> CRF:
    """A weighted sum of two CRFs: one over the labels, and one over their groups. group: [L] from 0.

    CRFsuite can't tie weights, so alone the first would learn each rare feature again for every label.
    settings: as for `train`, with the two CRFs' weights under "pooling".
    """
    settings = dict(settings)
    fine_share, coarse_share = settings.pop("pooling")
    fine = train(labels, templates, ids, gold, sequences, settings)
    if len(set(group.tolist())) == len(labels):
        return fine
    coarse = train(labels[: group.max() + 1], templates, ids, group[gold], sequences, settings)
    weights = Weights.empty(len(labels)).plus(fine.weights.ids, fine_share * fine.weights.values)
    weights = weights.plus(coarse.weights.ids, coarse_share * coarse.weights.values[:, group])
    transitions = on_grid(
        fine_share * fine.transitions + coarse_share * coarse.transitions[np.ix_(group, group)]
    )
    return CRF(labels, templates, weights, transitions)


def run_crfsuite(
    ids: np.ndarray, gold: np.ndarray, sequences: Sequences, settings: Mapping[str, Any], path: Path
) -> None:
    """Write CRFsuite's own model, whose attributes and labels are our ids in decimal."""
    parameters = {"feature.possible_transitions": True, **settings}
    trainer = pycrfsuite.Trainer(parameters.pop("algorithm", "lbfgs"), parameters, verbose=False)
    for start, end in zip(sequences.starts.tolist(), sequences.ends.tolist()):
        items = [[b"%d" % feature for feature in item] for item in ids[:, start:end].T.tolist()]
        trainer.append(items, [str(label) for label in gold[start:end].tolist()])
    trainer.train(str(path))


def export(path: Path, n_labels: int) -> tuple[Weights, np.ndarray]:
    """The state weights and transitions, [L, L], of a CRFsuite model."""
    tagger = pycrfsuite.Tagger()
    with tagger.open(str(path)):
        info = tagger.info()
    transitions = np.zeros((n_labels, n_labels))
    for (source, target), weight in info.transitions.items():
        transitions[int(source), int(target)] = weight
    cells = np.array([(int(feature), int(label)) for feature, label in info.state_features], np.int64)
    features, labels = cells.reshape(-1, 2).T
    ids, rows = np.unique(features, return_inverse=True)
    values = np.zeros((len(ids), n_labels))
    values[rows, labels] = list(info.state_features.values())
    return Weights.empty(n_labels).plus(ids, values), on_grid(transitions)
