"""Turn the corpora into spaCy's binary format, with their gold marks."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_chant.marks.batch import batch_of
from spacy_chant.marks.kinds import BOUNDARY
from spacy_chant.marks.marks import Marks
from spacy_chant.marks.to_doc import write_marks
from spacy_chant.training.corpus import read_corpus
from spacy_chant.training.stories import Story, read_stories

from .real_text.curriculum import original_passages
from .real_text.documents import Documents
from .real_text.label_store import read_labels
from .real_text.soft_docs import WEIGHTS, as_labelled, completed, soft_docs, unlabelled_pool

READERS, AGREEING = 7, 5  # a boundary is where five of a story's seven readers pause


def story_doc(nlp: Language, story: Story) -> Doc:
    """A story, with the share of its readers who pause as each word's `phrase_boundary_prob`."""
    doc = nlp.make_doc(story.text)
    batch = batch_of([doc])
    analysis, (ends, votes) = batch.analysis, np.array(story.votes).T
    counts = np.zeros(analysis.size)
    counts[analysis.end.searchsorted(ends).clip(max=analysis.size - 1)] = votes
    write_marks(batch, Marks(analysis, {BOUNDARY: counts >= AGREEING}, {BOUNDARY: counts / READERS}))
    doc._.chant_comments = ((0, f"# story = {story.name}\n"),)
    doc._.reading_soft_labels = {"weight": WEIGHTS["stories"]}
    return doc


def save_docs(docs: Iterable[Doc], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    stored = DocBin(["ORTH"], store_user_data=True, docs=docs)
    stored.to_disk(path)
    print(f"{path}: {len(stored)} texts")


def load_docs(nlp: Language, path: Path) -> list[Doc]:
    return list(DocBin().from_disk(path).get_docs(nlp.vocab))


def convert(corpora: Path, public: Path, present: dict[str, bool], output: Path) -> None:
    """Write train/ and test/ under `output`. The public corpora have no test split: they are cross-validated."""
    nlp = spacy.blank("en")
    for split in ("train", "test"):
        shutil.rmtree(output / split, ignore_errors=True)
        for name in ("chants", "classroom", "reading"):
            docs = [passage.doc for passage in read_corpus(nlp, [corpora / name / split])]
            if (name, split) == ("reading", "train"):
                by_text = {
                    doc.text: doc._.reading_soft_labels for doc in soft_docs(nlp, completed(corpora), name)
                }
                for doc in docs:
                    doc._.reading_soft_labels = by_text.get(doc.text)
            save_docs(docs, output / split / f"{name}.spacy")
    if (corpora / "tunes").is_dir():
        tunes = [passage.doc for passage in read_corpus(nlp, [corpora / "tunes" / "train"])]
        for doc in tunes:  # only `intonation` learns from these
            doc._.reading_soft_labels = {"weight": 0.0}
        save_docs(tunes, output / "train" / "tunes.spacy")
    soft = {}
    if exceptions := original_passages(corpora, "train", ["exceptions"]):
        soft["exceptions"] = soft_docs(nlp, as_labelled(exceptions), "exceptions")
    if present["text"] and present["helsinki"] and present["ud-ewt"]:
        store, documents = corpora / "real", Documents(public)
        soft["real"] = soft_docs(nlp, as_labelled(read_labels(store / "train.tsv", documents)), "real")
        soft["pool"] = soft_docs(nlp, unlabelled_pool(store, documents), "pool")
    for name, labelled in soft.items():
        save_docs(labelled, output / "train" / f"{name}.spacy")
    if present["songs"]:
        from spacy_chant.training.scores import import_songbooks

        (output / "songs.chant").write_text(import_songbooks(public / "songs"), encoding="utf-8")
        passages = read_corpus(nlp, [output / "songs.chant"])
        save_docs((passage.doc for passage in passages), output / "train" / "songs.spacy")
    if present["stories"]:
        stories = read_stories(public / "stories")
        save_docs((story_doc(nlp, story) for story in stories), output / "train" / "stories.spacy")
