"""Word classes for the CRF: clusters of the student's word embeddings, as it was published."""

from pathlib import Path

import numpy as np

from spacy_chant.crf import store, value_id
from spacy_chant.files import write_whole

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SIZES, ROUNDS = (64, 512), 15


def clusters(vectors: np.ndarray, count: int) -> np.ndarray:
    """[n] From 1, by k-means on the vectors' directions."""
    vectors = vectors - vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    centres = vectors[np.random.RandomState(0).choice(len(vectors), count, replace=False)]
    for _ in range(ROUNDS):
        nearest, centres = (vectors @ centres.T).argmax(axis=1), np.zeros_like(centres)
        np.add.at(centres, nearest, vectors)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    return nearest + 1


def write_classes(path: Path) -> None:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    vectors = load_file(hf_hub_download(MODEL, "model.safetensors"))["embeddings.word_embeddings.weight"]
    pieces = Path(hf_hub_download(MODEL, "vocab.txt")).read_text("utf-8").split("\n")
    rows = [row for row, piece in enumerate(pieces) if piece.isascii() and piece.isalpha()]
    classes = np.array([clusters(vectors[rows], count) for count in SIZES], np.uint16)
    ids, firsts = np.unique(np.array([value_id(pieces[row]) for row in rows], np.uint32), return_index=True)
    write_whole(path, store.dumps("classes", {"ids": ids, "classes": classes[:, firsts]}), make_folders=True)
