"""What phrase_boundary and stress_level share: the joint CRF, which each can hold in place of a staged one."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..crf import store
from ..errors import ChantError
from ..features import FeatureSet
from ..features.joint_features import JointFeatures
from ..marks.batch import Batch
from ..marks.extensions import soft_labels_of
from ..marks.from_doc import read_marks
from ..marks.kinds import BOUNDARY, LEVEL, PHRASE_STRESS, SENTENCE_STRESS
from ..marks.marks import FREE, Marks
from ..prosody import joint
from ..prosody.choosing import Pacing, choose_boundaries
from ..prosody.encoder import SLASH
from ..prosody.joint import JointCRF, Shares
from ..registries import feature_sets, resolve
from .component import Component, Scorer, Settings
from .scoring import marked_sentences

SOME_READERS = 0.2  # where so many of them pause, a slow reader may


class ReadingComponent(Component[Any]):
    style = "reading"
    staged_class: Any

    def __init__(
        self,
        nlp: Language,
        name: str,
        scorer: Scorer,
        features: Any,
        encoder: bool,
        shares: dict[str, float],
        pacing: dict[str, Any],
    ) -> None:
        super().__init__(nlp, name, scorer)
        self.features: FeatureSet = resolve(features, feature_sets)
        self.encoder, self._shares, self.pacing = encoder, Shares(**shares), Pacing(**pacing)

    @property
    def shares(self) -> Shares:
        return self._shares if self.encoder else Shares()

    @property
    def is_joint(self) -> bool:
        """Whether it trains the joint CRF."""
        return isinstance(self.features, JointFeatures)

    def shipped(self) -> JointCRF:
        return store.shipped("reading", JointCRF)

    def model_from_dict(self, data: dict[str, Any]) -> Any:
        return (JointCRF if "templates" in data else self.staged_class).from_dict(data)

    def probabilities(self, batch: Batch) -> np.ndarray:
        """[words, 5] By its own joint CRF, or else by the shipped one."""
        model, features = self.model, self.features
        if isinstance(model, JointCRF):
            self.check_features(features, model.templates)
        else:
            model, features = self.shipped(), resolve("boundaries", feature_sets)
        return batch.analysis.once(joint.probabilities, model, features, self.shares)

    def joint_boundaries(self, batch: Batch, pace: str) -> Marks:
        pins, probabilities = batch.pins("reading"), self.probabilities(batch)
        likelihood = probabilities[:, SLASH] * ~batch.analysis.inseparable
        if BOUNDARY in pins:
            likelihood = np.where(pins[BOUNDARY] == FREE, likelihood, pins[BOUNDARY])
        boundary = choose_boundaries(pins, probabilities, pace, self.pacing)
        return Marks(batch.analysis, {BOUNDARY: boundary}, {BOUNDARY: likelihood})

    def has_soft_labels(self, batch: Batch) -> np.ndarray:
        """[words]"""
        return np.array([self.is_joint and soft_labels_of(doc) is not None for doc in batch.docs])[
            batch.analysis.doc
        ]

    def learn_jointly(self, model: JointCRF, gold: Batch, settings: Settings) -> JointCRF:
        if unknown := settings.keys() - joint.SETTINGS.keys():
            raise ChantError(
                f"{self.name} has no setting {min(unknown)!r} with these features. CRFsuite's settings are for "
                "the staged feature sets, such as staged_boundaries and staged_nuclei."
            )
        return joint.learn(
            model, gold.analysis, *_targets(gold), self.features, self.shares, joint.SETTINGS | settings
        )


def _targets(gold: Batch) -> tuple[np.ndarray, np.ndarray]:
    """[words, 5] The probabilities to learn, and [words] how much each counts. Marks are certainties at both paces."""
    marks, passages = read_marks(gold, (BOUNDARY, LEVEL)), gold.analysis.passages
    slash, levels = marks[BOUNDARY], marks.by_word(LEVEL)
    levels = np.where(passages.any(levels >= PHRASE_STRESS), levels, np.nan)
    nucleus, stress = (np.heaviside(levels - level, 1) for level in (PHRASE_STRESS, SENTENCE_STRESS))
    targets = np.array(
        [slash, slash | (marks.probabilities[BOUNDARY] > SOME_READERS), nucleus, nucleus, stress]
    ).T
    importance = marked_sentences(gold).astype(np.float32)
    for passage, owner in enumerate(gold.analysis.doc[passages.starts].tolist()):
        if soft := soft_labels_of(gold.docs[owner]):
            words = passages.span(passage)
            targets[words], importance[words] = soft.get("probabilities", targets[words]), soft["weight"]
    return targets, importance
