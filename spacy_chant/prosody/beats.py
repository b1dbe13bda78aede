"""The CRF that puts beats on a line, a word or a syllable at a time."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..crf import CRF, Lattice, Sequences, Templates, marginals
from ..crf.adapt import adapt
from ..crf.train import train_pooled
from ..features import FeatureSet, feature_set
from ..text.analysis import Analysis
from ..text.masks import FREE, Masks
from ..text.spoken_tokens import SpokenTokens
from .rhythm import SCHEMES, gold_labels, line_units, rhythm_labels

SETTINGS = {"c1": 0.05, "c2": 2.0, "max_iterations": 50}


@dataclass(frozen=True, eq=False)
class BeatModel:
    features: str
    crf: CRF

    def to_dict(self) -> dict[str, Any]:
        return {"features": self.features, "crf": self.crf.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "BeatModel":
        return cls(data["features"], CRF.from_dict(data["crf"]))


class Candidates(NamedTuple):
    """Each line's K best readings."""

    beats: np.ndarray  # [syllables, K]
    labels: np.ndarray  # [syllables, K] in the scheme for syllables
    log_probability: np.ndarray  # [lines, K], -inf where a line has fewer readings


class BeatLattice:
    """The readings of every line, with the pins as masks."""

    def __init__(self, analysis: Analysis, model: BeatModel) -> None:
        features, masks = feature_set(model.features), analysis.once(Masks)
        self.scheme, self.lines = SCHEMES[features.unit], line_units(analysis, features.unit)
        emissions = model.crf.emissions(features.columns(analysis), self.lines)
        emissions[self.lines.starts] += self.scheme.allowed[-1]
        self._by_word = features.unit == "word"
        pinned = self._word_pins(analysis, masks) if self._by_word else masks.beat
        at = (pinned != FREE).nonzero()[0]
        if len(at):
            emissions[at] = np.where(self.scheme.is_beat == pinned[at, None], emissions[at], -np.inf)
        self._found: dict[int, Candidates] = {}
        self._lattice = Lattice(emissions, self.lines, model.crf.graph)
        probabilities, self.log_partition = marginals(emissions, self.lines, model.crf.transitions)
        self.probability = self._token_probabilities(analysis, probabilities)
        """[spoken tokens] The probability of a beat."""

    def _word_pins(self, analysis: Analysis, masks: Masks) -> np.ndarray:
        """[words] Pins for whole words. Also notes which syllables take a word's beat."""
        syllables = analysis.syllables
        has_beat, has_choice = syllables.sum(masks.beat == 1) > 0, syllables.sum(masks.beat != 0) > 0
        likeliest = syllables.argmax((masks.beat != 0) * np.take([1, 3, 2], analysis.syllable_stress))
        self._takes_beat = masks.beat == 1
        self._takes_beat[likeliest[~has_beat]] = True
        self._syllables, self._line_syllables = syllables, analysis.line_syllables
        return np.where(has_beat, 1, np.where(has_choice, FREE, 0))

    def _token_probabilities(self, analysis: Analysis, probabilities: np.ndarray) -> np.ndarray:
        spoken = analysis.once(SpokenTokens)
        if self._by_word:
            return spoken.highest(self._syllables.spread(probabilities[:, 1]) * self._takes_beat, 0)
        # The label of a token's last syllable says whether any of its syllables had a beat.
        last, silent = (
            spoken.first_syllable + spoken.n_syllables - 1,
            self.scheme.silent.take(spoken.n_syllables, axis=0, mode="clip"),
        )
        probability = (probabilities.take(last, axis=0) * ~silent).sum(axis=1)
        # That label can't see all of a long token, whose likeliest beat is then the better guide.
        return np.maximum(probability, spoken.highest(np.add.reduce(probabilities.T[4:]), 0))

    def best(self, n_best: int) -> Candidates:
        if n_best not in self._found:
            self._found[n_best] = self._search(n_best)
        return self._found[n_best]

    def _search(self, n_best: int) -> Candidates:
        paths = self._lattice.best(n_best)
        beats, labels = self.scheme.is_beat.take(paths.labels), paths.labels
        if self._by_word:
            beats = self._syllables.spread(beats) & self._takes_beat[:, None]
            labels = np.stack([rhythm_labels(beat, self._line_syllables) for beat in beats.T], axis=1)
        return Candidates(beats, labels, (paths.scores - self.log_partition[:, None]).astype(np.float32))


def fit_beats(
    analysis: Analysis,
    beat: np.ndarray,
    features: str,
    settings: dict[str, Any],
    kept: np.ndarray | bool = True,
) -> BeatModel:
    """beat: [syllables] the gold. kept: [lines] the lines to learn from, if not all."""
    chosen = feature_set(features)
    scheme, lesson = SCHEMES[chosen.unit], _lesson(analysis, beat, chosen, chosen.templates, kept)
    group = scheme.is_beat.astype(np.intp)
    crf = train_pooled(scheme.labels, chosen.templates, *lesson, SETTINGS | settings, group)
    return BeatModel(features, replace(crf, transitions=crf.transitions + scheme.allowed[:-1]))


def adapt_beats(analysis: Analysis, beat: np.ndarray, model: BeatModel) -> BeatModel:
    chosen = feature_set(model.features)
    lesson = _lesson(analysis, beat, chosen, model.crf.templates)
    return BeatModel(model.features, adapt(model.crf, *lesson, SCHEMES[chosen.unit].is_beat))


def _lesson(
    analysis: Analysis,
    beat: np.ndarray,
    features: FeatureSet,
    templates: Templates,
    kept: np.ndarray | bool = True,
) -> tuple[np.ndarray, np.ndarray, Sequences]:
    """Feature ids, labels and sequences, for the lines of stanzas that have a beat. A title has none."""
    lines, has_beat = line_units(analysis, features.unit), analysis.stanza_syllables.sum(beat) > 0
    at, marked = lines.select(has_beat[analysis.stanzas.owner[analysis.lines.starts]] & kept)
    ids = templates.ids(features.columns(analysis), lines, at)
    return ids, gold_labels(analysis, beat, features.unit)[at], marked
