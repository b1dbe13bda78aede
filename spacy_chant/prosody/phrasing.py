"""The CRF that puts boundaries between phrases."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..crf import CRF, Graph, Lattice, Sequences, marginals
from ..crf.adapt import adapt
from ..crf.train import train
from ..errors import PinError
from ..features import feature_set
from ..text.analysis import Analysis
from ..text.levels import PHRASE_STRESS
from ..text.masks import FREE, Masks

LABELS = ("inside", "boundary")
SETTINGS = {"c1": 0.1, "c2": 4.0, "max_iterations": 80}
PACES = {"slow": 0.15, "natural": 0.4, "fast": 0.85}
"""A gap takes a slash where its probability is above this, so a slower pace keeps a faster one's slashes."""


@dataclass(frozen=True, eq=False)
class Phrasing:
    features: str
    crf: CRF

    def probabilities(self, analysis: Analysis) -> np.ndarray:
        """[words] That a phrase ends after each word."""
        sentences = analysis.sentences
        emissions = self.crf.emissions(feature_set(self.features).columns(analysis), sentences)
        pinned = analysis.once(Masks).boundary if analysis.pins else None
        if pinned is not None:
            at = ((pinned != FREE) & (sentences.after > 0)).nonzero()[0]
            emissions[at, 1 - pinned[at].clip(0, 1)] = -np.inf
        emissions[sentences.ends - 1, 0] = -np.inf
        return marginals(emissions, sentences, self.crf.transitions)[0][:, 1].round(6)

    def to_dict(self) -> dict[str, Any]:
        return {"features": self.features, "crf": self.crf.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Phrasing":
        return cls(data["features"], CRF.from_dict(data["crf"]))


def _nucleus_graph() -> Graph:
    """Phrasings in which each phrase can have a nucleus, and has no two pinned ones.

    A label is 2 * kind + boundary. A word's kind is 0 if it can't be a nucleus, 1 if it may, and 2 if it must.
    The state is the highest kind in the phrase so far.
    """
    state, kind, boundary = np.indices((3, 3, 2)).reshape(3, 3, 6)
    highest = np.maximum(state, kind)
    forbidden = (state + kind == 4) | ((highest == 0) & (boundary == 1))
    weight, final = (
        np.where(forbidden, -np.inf, 0).astype(np.float32),
        np.array([0, -np.inf, -np.inf], np.float32),
    )
    return Graph(2 * kind + boundary, highest * (1 - boundary), weight, final, np.array([0]))


def honour_pins(analysis: Analysis, preference: np.ndarray) -> np.ndarray:
    """[words] Boundaries where `preference` is above zero, changed as little as the pins allow."""
    sentences, masks = analysis.sentences, analysis.once(Masks) if analysis.pins else None
    if masks is None:
        return preference > 0
    is_last = sentences.after == 0
    if (refused := is_last & (masks.boundary == 0)).any():
        word = analysis.text_of(refused.argmax())
        raise PinError(
            f"{word!r} ends a sentence, so it ends a phrase too. Remove the pin that says otherwise."
        )
    kind = np.where(masks.level == FREE, 1, 2 * (masks.level >= PHRASE_STRESS))
    emissions, word = np.full((analysis.size, 6), -np.inf, np.float32), np.arange(analysis.size)
    emissions[word, 2 * kind] = np.where((masks.boundary > 0) | is_last, -np.inf, 0)
    emissions[word, 2 * kind + 1] = np.where(masks.boundary == 0, -np.inf, preference)
    paths = Lattice(emissions, sentences, _nucleus_graph()).best()
    if np.isinf(paths.scores).any():
        first = analysis.text_of(sentences.starts[paths.scores.argmin()])
        raise PinError(
            f"The pins in the sentence that starts with {first!r} contradict each other: "
            "each phrase needs exactly one stressed word. Remove a pin."
        )
    return paths.labels[:, 0] % 2 > 0


def _lessons(
    analysis: Analysis, votes: np.ndarray, kept: np.ndarray, shares: list[float]
) -> tuple[np.ndarray, np.ndarray, Sequences]:
    """Positions, labels and sequences. A sentence whose readers disagree is seen once for each share of them."""
    sentences = analysis.sentences
    disputed = analysis.passages.spread(analysis.passages.sum((votes > 0) & (votes < 1)) > 0)[
        sentences.starts
    ]
    chosen = [(kept & (disputed | (index == 0))).nonzero()[0] for index in range(len(shares))]
    at, sequences = sentences.select(np.concatenate(chosen))
    needed = sequences.spread(np.repeat(shares, list(map(len, chosen))))
    return at, ((votes[at] >= needed) | (sequences.after == 0)).astype(np.intp), sequences


def fit_phrasing(
    analysis: Analysis, votes: np.ndarray, kept: np.ndarray, features: str, settings: dict[str, Any]
) -> Phrasing:
    """votes: [words] the share of readers who pause. kept: [sentences] those to learn from."""
    settings, chosen = SETTINGS | settings, feature_set(features)
    at, gold, sequences = _lessons(analysis, votes, kept, settings.pop("shares", [0.7]))
    ids = chosen.templates.ids(chosen.columns(analysis), analysis.sentences)
    return Phrasing(features, train(LABELS, chosen.templates, ids[:, at], gold, sequences, settings))


def adapt_phrasing(analysis: Analysis, votes: np.ndarray, kept: np.ndarray, model: Phrasing) -> Phrasing:
    at, gold, sequences = _lessons(analysis, votes, kept, [0.7])
    ids = model.crf.templates.ids(feature_set(model.features).columns(analysis), analysis.sentences)
    return Phrasing(model.features, adapt(model.crf, ids[:, at], gold, sequences))
