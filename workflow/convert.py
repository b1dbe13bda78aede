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
        for name in ("chants", "reading"):
            passages = read_corpus(nlp, [corpora / name / split])
            save_docs((passage.doc for passage in passages), output / split / f"{name}.spacy")
    if present["songs"]:
        from spacy_chant.training.scores import import_songbooks

        (output / "songs.chant").write_text(import_songbooks(public / "songs"), encoding="utf-8")
        passages = read_corpus(nlp, [output / "songs.chant"])
        save_docs((passage.doc for passage in passages), output / "train" / "songs.spacy")
    if present["stories"]:
        stories = read_stories(public / "stories")
        save_docs((story_doc(nlp, story) for story in stories), output / "train" / "stories.spacy")
