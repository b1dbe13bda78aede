"""What the components with weights share: setting annotations, training from examples, and saving."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger

from ..crf import Templates, store
from ..errors import ChantError, ModelError
from ..features import FeatureSet
from ..files import write_whole
from ..marks.batch import Batch, batch_of
from ..marks.marks import Marks
from ..marks.to_doc import write_marks
from .stage import Stage, batches

MODEL_FILE = "model.bin"

Model = TypeVar("Model")
Settings = dict[str, Any]
Scorer = Callable[..., dict[str, Any]] | None

_models: WeakValueDictionary[str, Any] = WeakValueDictionary()


class Component(Stage, Generic[Model]):
    model_class: ClassVar[Any]
    is_optional: ClassVar[bool] = False  # it keeps its weights if the examples have none of its marks

    def __init__(self, nlp: Language, name: str, scorer: Scorer) -> None:
        super().__init__(nlp, name)
        self.scorer = scorer
        self._model: Model | None = None

    def predict(self, batch: Batch) -> Marks:
        """The marks of a batch that has at least one spoken word. It changes no Doc."""
        raise NotImplementedError

    def set_annotations(self, batch: Batch, marks: Marks) -> None:
        write_marks(batch, marks)

    def annotate(self, batch: Batch) -> None:
        self.set_annotations(batch, self.predict(batch))

    def has_gold(self, batch: Batch) -> np.ndarray:
        """[words] Those that show their Doc to have marks of this component's."""
        raise NotImplementedError

    def fit(self, gold: Batch, settings: Settings, nlp: Language | None) -> Model:
        """Train a model from nothing. settings: those that the config gives."""
        raise NotImplementedError

    def adapt(self, gold: Batch, settings: Settings, nlp: Language) -> Model:
        """The present model, moved towards the marks of a few Docs."""
        raise NotImplementedError

    def shipped(self) -> Model:
        return store.shipped(self.factory, self.model_class)

    def model_from_dict(self, data: dict[str, Any]) -> Model:
        return self.model_class.from_dict(data)

    @property
    def model(self) -> Model:
        """The weights: this component's own, or else the shipped ones."""
        return self.shipped() if self._model is None else self._model

    @model.setter
    def model(self, model: Model) -> None:
        # Components with equal weights share one object, and so the scores that it gives a batch.
        self._model = _models.setdefault(store.checksum(model.to_dict()), model)  # type: ignore[attr-defined]

    def gold_docs(self, docs: Sequence[Doc]) -> list[Doc]:
        return docs_with(self.has_gold, docs)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        settings: Settings | None = None,
    ) -> None:
        """Train on the examples' reference Docs, all at once. This is how `spacy train` fits the model."""
        references = [example.reference for example in get_examples()]
        if [doc.text for doc in references] == ["x y z "]:  # spaCy's stand-in when it is given no examples
            return
        if nlp is not None and nlp.config["training"]["max_epochs"] == -1:
            raise ChantError(
                f"With max_epochs = -1, spaCy shows {self.name} only 100 examples, and it learns from all at once. "
                "Set training.max_epochs to 1."
            )
        if not (docs := self.gold_docs(references)):
            if self.is_optional:
                logger.warning("%s has no marked examples, and keeps its weights", self.name)
                return
            raise ChantError(
                f"{self.name} has no marked examples to train on. Make the references with "
                "spacy_chant.from_marked, keep user_data in a DocBin, and leave gold_preproc and max_length off. "
                f"To keep the present weights, list {self.name} under frozen_components."
            )
        logger.info("Training %s on %d texts", self.name, len(docs))
        self.model = self.fit(
            batch_of(docs), {k: v for k, v in (settings or {}).items() if k != "adapt"}, nlp
        )

    def learn_from(self, docs: Sequence[Doc], nlp: Language) -> int:
        """Adapt to those of some Docs that have gold marks, and count them."""
        if docs := self.gold_docs(docs):
            given = nlp.config["initialize"]["components"].get(self.name, {}).get("settings", {})
            self.model = self.adapt(batch_of(docs), given.get("adapt", {}), nlp)
        return len(docs)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return store.dumps(self.factory, self.model.to_dict())  # type: ignore[attr-defined]

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "Component[Model]":
        self.model = store.loads(self.factory, content, self.model_from_dict, f"The model of {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        write_whole(Path(path) / MODEL_FILE, self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component[Model]":
        self.model = store.read(self.factory, Path(path) / MODEL_FILE, self.model_from_dict)
        return self

    def check_features(self, features: FeatureSet, trained: Templates) -> None:
        """Weights of its own may have been trained before the feature set grew."""
        are_usable = self._model is not None and set(trained.names).issubset(features.templates.names)
        if features.templates.texts != trained.texts and not are_usable:
            raise ModelError(
                f"{self.name} is set to other features than its weights are for. "
                "Train it first, with `spacy train` or nlp.initialize(get_examples)."
            )


def trainable(nlp: Language) -> dict[str, Component]:
    return {name: component for name, component in nlp.pipeline if isinstance(component, Component)}


def docs_with(flags_of: Callable[[Batch], np.ndarray], docs: Sequence[Doc]) -> list[Doc]:
    """The Docs in which some word is flagged."""
    return [
        batch.docs[index]
        for batch in map(batch_of, batches(docs))
        for index in np.unique(batch.analysis.doc[flags_of(batch)]).tolist()
    ]
