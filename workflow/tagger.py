"""Train and score the built-in tagger."""

from pathlib import Path

import numpy as np
import srsly

from spacy_chant.crf import CRF, Sequences, Templates, store
from spacy_chant.crf.train import train
from spacy_chant.files import write_whole
from spacy_chant.text.items import Items
from spacy_chant.text.profiles import Profiles
from spacy_chant.text.tagger import TAG, TAGS, TEMPLATES, tag, tagger_columns
from spacy_chant.training.treebank import TaggedWord, read_treebank

from .profiles import compile_profiles
from .wordnet import WordNet

SETTINGS = {"c1": 0.2, "c2": 0.1, "max_iterations": 80}


def _arrays(sentences: list[list[TaggedWord]], items: Items) -> tuple[np.ndarray, np.ndarray, Sequences]:
    words = [word for sentence in sentences for word in sentence]
    rows = np.array(items.rows([word.text for word in words]))
    return rows, np.array([TAG[word.tag] for word in words]), Sequences(list(map(len, sentences)))


def train_tagger(sentences: list[list[TaggedWord]], items: Items) -> CRF:
    templates = Templates(TEMPLATES)
    rows, gold, sequences = _arrays(sentences, items)
    ids = templates.ids(tagger_columns(rows, items), sequences)
    return train(TAGS, templates, ids, gold, sequences, SETTINGS)


def tagger_accuracy(crf: CRF, sentences: list[list[TaggedWord]], items: Items) -> float:
    """The share of the treebank's own tokens that get its tag."""
    rows, gold, sequences = _arrays(sentences, items)
    return float((tag(rows, sequences, items, crf) == gold).mean())


def build_tagger(treebank: Path, wordnet: Path, output: Path) -> dict[str, float]:
    """Write the tagger and its scores, and the word profiles too if WordNet is at hand."""
    splits = {
        split: read_treebank(treebank / f"en_ewt-ud-{split}.conllu") for split in ("train", "dev", "test")
    }
    if (wordnet / "index.noun").is_file():
        profiles = compile_profiles(WordNet(wordnet), splits["train"])
        write_whole(output / "profiles.bin", store.dumps("profiles", profiles), make_folders=True)
    items = Items(store.read("profiles", output / "profiles.bin", Profiles))
    crf = train_tagger(splits.pop("train"), items)
    write_whole(output / "tagger.bin", store.dumps("tagger", crf.to_dict()))
    scores = {split: round(tagger_accuracy(crf, sentences, items), 4) for split, sentences in splits.items()}
    srsly.write_json(output / "tagger.json", scores)
    return scores
