"""The public texts, as documents of one line each, and the manifest of those that may be used."""

import hashlib
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from spacy_chant.errors import ChantError
from spacy_chant.training.helsinki import read_helsinki

FOLDERS = ("news", "picture-books", "storybooks")
AUDIOBOOKS = "audiobooks.tar.gz"
TREEBANK, HELSINKI = "ud-ewt/en_ewt-ud-train.conllu", "helsinki/dev.txt"
WHOLE_SENTENCE = re.compile(r"[\"'(]?\w[^@=*/\\|<>_]*[.?!][\"')]?")


class MissingCorpusError(ChantError):
    """A public corpus hasn't been fetched."""


class Listing(NamedTuple):
    split: str
    checksum: str


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def read_manifest(store: Path) -> dict[str, Listing]:
    rows = [line.split("\t") for line in (store / "documents.tsv").read_text("utf-8").splitlines()[1:]]
    return {source: Listing(split, digest) for source, split, digest in rows}


def has_texts(public: Path) -> bool:
    return all((public / "text" / name).exists() for name in (*FOLDERS, AUDIOBOOKS))


def chapter_of(utterance: str) -> str:
    return "_".join(PurePosixPath(utterance).stem.split("_")[:2])


def _join(words: Iterable[str]) -> str:
    return re.sub(r" ([,.;:?!])", r"\1", " ".join(words))


class Documents:
    """The text of each source in a folder of public corpora, with its whitespace collapsed."""

    def __init__(self, public: Path) -> None:
        self.public = public

    def text(self, source: str) -> str:
        corpus, _, name = source.partition("/")
        if corpus in FOLDERS:
            text = self._path(f"text/{source}").read_text("utf-8-sig")
            if corpus != "news":  # drop the title, the page breaks and the credits
                lines = text.splitlines()[1:]
                text = " ".join(line for line in lines if not re.match(r"##|\* [A-Z][a-z]+:", line))
        elif not (text := " ".join(self.parts(corpus).get(name, ()))):
            raise ChantError(f"{source} is no document of the public corpora. See documents.tsv.")
        return " ".join(text.split())

    def excerpt(self, source: str, start: int, end: int, digest: str) -> str:
        text = self.text(source)[start:end]
        if checksum(text) != digest:
            raise ChantError(
                f"{source}, characters {start} to {end}, isn't the text that was labelled. Delete that corpus "
                f"from {self.public}, and run `spacy project assets` and `spacy project run texts` again."
            )
        return text

    def parts(self, corpus: str) -> dict[str, list[str]]:
        """The sentences of each document, in a corpus that is one file."""
        if corpus == "audiobooks":
            return self._audiobooks
        return self._treebank if corpus == "ud-ewt" else self._helsinki if corpus == "helsinki" else {}

    def _path(self, name: str) -> Path:
        if not (self.public / name).is_file():
            raise MissingCorpusError(
                f"{self.public / name} is missing. Run `spacy project assets`, then `spacy project run texts`."
            )
        return self.public / name

    @cached_property
    def _audiobooks(self) -> dict[str, list[str]]:
        with tarfile.open(self._path(f"text/{AUDIOBOOKS}")) as archive:
            files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
        chapters = defaultdict(list)
        for name in sorted(files):
            lines = files[name].decode().splitlines()
            chapters[chapter_of(name)].append(_join(line.split("\t")[0] for line in lines if line.strip()))
        return chapters

    @cached_property
    def _helsinki(self) -> dict[str, list[str]]:
        chapters = defaultdict(list)
        for utterance in sorted(read_helsinki(self._path(HELSINKI)), key=lambda utterance: utterance.name):
            chapters[chapter_of(utterance.name)].append(_join(utterance.words))
        return chapters

    @cached_property
    def _treebank(self) -> dict[str, list[str]]:
        """Without the headers, addresses and signatures, which would run into the next sentence."""
        documents = {}
        for block in self._path(TREEBANK).read_text("utf-8").split("# newdoc id = ")[1:]:
            sentences = re.findall(r"^# text = (.*)", block, re.MULTILINE)
            documents[block.split()[0]] = list(filter(WHOLE_SENTENCE.fullmatch, sentences))
        return {name: sentences for name, sentences in documents.items() if sentences}
