"""What the four components share: batching, shipped weights, training from examples, and saving."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger

from ..collector import collector_paused
from ..crf import store
from ..errors import ChantError, ModelError
from ..files import write_whole
from ..text.analysis import Analysis, analyse

# Enough tokens to share each NumPy call widely, and few enough to stay in the CPU's cache.
BATCH_TOKENS = 40_000
MODEL_FILE = "model.bin"

Model = TypeVar("Model")


class Component(Pipe, Generic[Model]):
    kind: ClassVar[str]
    """The factory's name, and that of the shipped weights."""

    uses_tags: ClassVar[bool] = False

    def __init__(self, nlp: Language, name: str, scorer: Callable[..., dict[str, Any]] | None) -> None:
        if nlp.lang != "en":
            raise ChantError(
                f"{self.kind} reads English, and this pipeline's language is {nlp.lang!r}. "
                "Add it to spacy.blank('en') or another English pipeline."
            )
        self.name, self.scorer = name, scorer
        self._model: Model | None = None

    def annotate(self, docs: Sequence[Doc], analysis: Analysis) -> None:
        """Predict and set the marks of Docs that have at least one spoken word between them."""
        raise NotImplementedError

    def has_gold(self, doc: Doc, analysis: Analysis) -> bool:
        raise NotImplementedError

    def fit(self, docs: Sequence[Doc], **settings: Any) -> Model:
        """Train a model from nothing on Docs that hold gold marks."""
        raise NotImplementedError

    def adapt(self, docs: Sequence[Doc]) -> Model:
        """The present model, moved towards the gold marks of a few Docs."""
        raise NotImplementedError

    @staticmethod
    def model_from_dict(data: dict[str, Any]) -> Model:
        raise NotImplementedError

    @property
    def model(self) -> Model:
        """The weights: this component's own, or else the shipped ones."""
        return self.shipped() if self._model is None else self._model

    @model.setter
    def model(self, model: Model) -> None:
        self._model = model

    @classmethod
    @cache
    def shipped(cls) -> Model:
        return store.read(cls.kind, store.SHIPPED / f"{cls.kind}.bin", cls.model_from_dict)

    def __call__(self, doc: Doc) -> Doc:
        self._process([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self._process(docs)
            except Exception:
                # Go one at a time, so that the error handler gets only the Doc at fault.
                yield from super().pipe(docs)
            else:
                yield from docs

    def _process(self, docs: list[Doc]) -> None:
        with collector_paused():
            analysis = analyse(docs, self.uses_tags)
            if analysis.size:
                self.annotate(docs, analysis)

    def gold_docs(self, docs: Iterable[Doc]) -> list[Doc]:
        return [doc for doc in docs if self.has_gold(doc, analyse([doc]))]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        """Train on the examples' reference Docs, all at once. This is how `spacy train` fits the model."""
        references = [example.reference for example in get_examples()]
        if [doc.text for doc in references] == ["x y z "]:  # spaCy's stand-in when it is given no examples
            return
        docs = self.gold_docs(references)
        if not docs:
            raise ChantError(
                f"{self.name} has no marked examples to train on. Make the references with "
                "spacy_chant.from_marked, keep user_data in a DocBin, and leave gold_preproc and max_length off. "
                f"To keep the present weights, list {self.name} under frozen_components."
            )
        logger.info("Training %s on %d texts", self.name, len(docs))
        self.model = self.fit(docs, **(settings or {}))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return store.dumps(self.kind, self.model.to_dict())  # type: ignore[attr-defined]

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "Component[Model]":
        self.model = store.loads(self.kind, content, self.model_from_dict, f"The model of {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        write_whole(Path(path) / MODEL_FILE, self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component[Model]":
        self.model = store.read(self.kind, Path(path) / MODEL_FILE, self.model_from_dict)
        return self

    def check_features(self, asked: str, trained: str) -> None:
        if asked != trained:
            raise ModelError(
                f"{self.name} is set to the features {asked!r}, but its weights are for {trained!r}. "
                "Train it first, with `spacy train` or nlp.initialize(get_examples)."
            )


def _batches(stream: Iterable[Doc], batch_size: int) -> Iterator[list[Doc]]:
    """Every component cuts a stream in the same places, so that they share each batch's analysis."""
    docs, n_tokens = [], 0
    for doc in stream:
        docs.append(doc)
        n_tokens += len(doc)
        if len(docs) >= batch_size or n_tokens >= BATCH_TOKENS:
            yield docs
            docs, n_tokens = [], 0
    if docs:
        yield docs
