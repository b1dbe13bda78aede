"""The staged CRF for slashes, as in Zhao et al.: it knows nothing of nuclei."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..crf import CRF, Sequences, marginals
from ..crf.adapt import DESCENT, adapt
from ..crf.calibration import calibrated, fit_calibration
from ..crf.train import train_pooled
from ..features import FeatureSet
from ..marks.kinds import BOUNDARY
from ..marks.marks import FREE, Marks
from ..text.analysis import Analysis
from .phrase_lattice import best_boundaries

# The papers' labels, and ours, which also say how near both ends of the phrase are: so phrases get a length.
PLAIN_LABELS = ("inside", "boundary")
LABELS = ("first+1", "first+2", "first+3", "later+1", "later+2", "later+3", "short boundary", "boundary")
SETTINGS: dict[str, Any] = {
    "c1": 0.1,
    "c2": 2.5,
    "max_iterations": 50,
    "lengths": True,
    # Where readers disagree, a sentence is learned once for each of these shares of them.
    "shares": [0.7, 0.55, 0.4, 0.7, 0.85],
    "pooling": [0.7, 0.5],
    "held_out": 4,  # one text in so many calibrates the probabilities
}
ADAPT = DESCENT | {"rate": 0.04}
THRESHOLDS = {"fast": 0.8, "natural": 0.42, "slow": 0.12}  # the probability above which a gap takes a slash
BOUNDARY_SHARE = 0.7  # five readers of seven make a boundary


def _is_boundary(labels: Any) -> np.ndarray:
    return np.array([label.endswith("boundary") for label in labels])


@dataclass(frozen=True, eq=False)
class Phrasing:
    crf: CRF
    calibration: tuple[float, float] = (1.0, 0.0)

    def probabilities(self, pins: Marks, features: FeatureSet) -> np.ndarray:
        """[words] That a phrase ends after each word."""
        analysis = pins.analysis
        sentences, is_boundary = analysis.sentences, _is_boundary(self.crf.labels)
        emissions = self.crf.emissions(features.columns(analysis), sentences)
        first = int(is_boundary.argmax())
        emissions[analysis.inseparable.nonzero()[0], first:] = -np.inf
        if BOUNDARY in pins:
            at = (pins[BOUNDARY] != FREE).nonzero()[0]
            emissions[at] = np.where(is_boundary == pins[BOUNDARY][at, None], emissions[at], -np.inf)
        emissions[sentences.lasts, :first] = -np.inf
        by_label = marginals(emissions, sentences, self.crf.transitions)[0]
        return calibrated(by_label.dot(is_boundary), self.calibration).round(6)

    def boundaries(self, pins: Marks, features: FeatureSet, pace: str) -> Marks:
        probability = self.probabilities(pins, features)
        boundary = probability > THRESHOLDS[pace]
        # Pins can force a slash where it is unlikely, so each pace starts from the one before.
        if pins.values:
            boundary[:] = False
            for threshold in (each for each in THRESHOLDS.values() if each >= THRESHOLDS[pace]):
                boundary = best_boundaries(pins, probability - threshold + 100 * boundary)
        return Marks(pins.analysis, {BOUNDARY: boundary}, {BOUNDARY: probability})

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "crf": self.crf.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Phrasing":
        slope, shift = data["calibration"]
        return cls(CRF.from_dict(data["crf"]), (float(slope), float(shift)))


def _examples(
    analysis: Analysis, votes: np.ndarray, kept: np.ndarray, shares: list[float], labels: Any
) -> tuple[np.ndarray, np.ndarray, Sequences]:
    """Positions, labels and sequences."""
    sentences, passages = analysis.sentences, analysis.passages
    disputed = passages.spread(passages.sum((votes > 0) & (votes < 1)) > 0)[sentences.starts]
    chosen = [(kept & (disputed | (index == 0))).nonzero()[0] for index in range(len(shares))]
    at, sequences = sentences.select(np.concatenate(chosen))
    boundary = (votes[at] >= sequences.spread(np.repeat(shares, list(map(len, chosen))))) | (
        sequences.after == 0
    )
    if len(labels) == len(PLAIN_LABELS):
        return at, boundary.astype(np.intp), sequences
    phrases = Sequences.from_lasts(boundary)
    inside = LABELS.index("later+1") * (phrases.before > 0) + np.minimum(phrases.after - 1, 2)
    return at, np.where(boundary, LABELS.index("short boundary") + (phrases.before >= 2), inside), sequences


def fit_phrasing(
    analysis: Analysis, votes: np.ndarray, kept: np.ndarray, features: FeatureSet, settings: dict[str, Any]
) -> Phrasing:
    """votes: [words] the share of readers who pause. kept: [sentences] those to learn from."""
    settings, sentences = dict(settings), analysis.sentences
    held_out = settings.pop("held_out")
    labels, shares = LABELS if settings.pop("lengths") else PLAIN_LABELS, settings.pop("shares")
    ids = features.templates.ids(features.columns(analysis), sentences)
    group = _is_boundary(labels).astype(np.intp)

    def fit(learned: np.ndarray) -> Phrasing:
        at, gold, sequences = _examples(analysis, votes, learned, shares, labels)
        return Phrasing(
            train_pooled(labels, features.templates, ids[:, at], gold, sequences, settings, group)
        )

    held = kept & (analysis.passages.owner[sentences.starts] % held_out == held_out - 1)
    if not held.any():
        return fit(kept)
    gaps = sentences.spread(held) & (sentences.after > 0)
    calibration = fit_calibration(
        fit(kept & ~held).probabilities(Marks(analysis), features)[gaps], votes[gaps] >= BOUNDARY_SHARE
    )
    return replace(fit(kept), calibration=calibration)


def adapt_phrasing(
    analysis: Analysis,
    votes: np.ndarray,
    kept: np.ndarray,
    features: FeatureSet,
    model: Phrasing,
    settings: dict[str, Any],
) -> Phrasing:
    at, gold, sequences = _examples(analysis, votes, kept, [BOUNDARY_SHARE], model.crf.labels)
    ids = model.crf.templates.ids(features.columns(analysis), analysis.sentences, at)
    return replace(
        model, crf=adapt(model.crf, ids, gold, sequences, _is_boundary(model.crf.labels), **settings)
    )
