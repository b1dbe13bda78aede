"""The papers' usual recipe, our baseline: en_core_web_sm tags and lemmas, string features, python-crfsuite."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import pycrfsuite
import spacy
from spacy.tokens import Doc


def features(doc: Doc) -> list[list[str]]:
    """Nagata et al.'s words, lemmas and tags in a window of five, with their bigrams and trigrams."""
    items: list[list[str]] = [[] for _ in doc]
    for name, values in (
        ("w", [token.lower_ for token in doc]),
        ("l", [token.lemma_ for token in doc]),
        ("t", [token.tag_ for token in doc]),
    ):
        padded = ["", "", *values, "", ""]
        for item, a, b, c, d, e in zip(items, padded, padded[1:], padded[2:], padded[3:], padded[4:]):
            item += [f"{name}-2={a}", f"{name}-1={b}", f"{name}={c}", f"{name}+1={d}", f"{name}+2={e}"]
            item += [f"{name}<={b}|{c}", f"{name}>={c}|{d}", f"{name}3={b}|{c}|{d}"]
    return items


class Recipe:
    def __init__(self, gold: Iterable[Doc]) -> None:
        self.nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "senter"])
        self.nlp.max_length = 10**7
        trainer = pycrfsuite.Trainer(params={"max_iterations": 20}, verbose=False)
        for doc in gold:
            trainer.append(features(self.nlp(doc.text)), ["NS"[bool(token._.chant_stress)] for token in doc])
        self._folder = tempfile.TemporaryDirectory()
        path = str(Path(self._folder.name) / "model")
        trainer.train(path)
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open(path)

    def __call__(self, doc: Doc | str) -> list[str]:
        return self.tagger.tag(features(self.nlp(doc)))

    def pipe(self, docs: Iterable[Doc | str]) -> Iterable[list[str]]:
        return (self.tagger.tag(features(doc)) for doc in self.nlp.pipe(docs))

    def make_doc(self, text: str) -> Doc:
        return self.nlp.make_doc(text)
