"""What every component does: take Docs in batches that share one analysis."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..errors import ChantError
from ..marks.batch import Batch, bounded_batches
from ..marks.kinds import Style

# Enough tokens to share each NumPy call widely, and few enough to stay in the CPU's cache.
BATCH_TOKENS = 40_000


class Stage(Pipe):
    factory: ClassVar[str]  # also the name of any shipped weights
    style: ClassVar[Style]

    def __init__(self, nlp: Language, name: str) -> None:
        if nlp.lang != "en":
            raise ChantError(
                f"{self.factory} reads English, and this pipeline's language is {nlp.lang!r}. "
                "Add it to spacy.blank('en') or another English pipeline."
            )
        self.name = name

    def annotate(self, batch: Batch) -> None:
        """Set this stage's values on a batch that has at least one spoken word."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self._process([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                self._process(docs)
            except Exception:
                # Go one at a time, so that the error handler gets only the Doc at fault.
                yield from super().pipe(docs)
            else:
                yield from docs

    def _process(self, docs: list[Doc]) -> None:
        for batch in bounded_batches(docs, tag_all=self.style == "reading"):
            if batch.analysis.size:
                self.annotate(batch)


def ours(nlp: Language) -> dict[str, Stage]:
    return {name: stage for name, stage in nlp.pipeline if isinstance(stage, Stage)}


def batches(stream: Iterable[Doc], batch_size: int = 1000) -> Iterator[list[Doc]]:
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
