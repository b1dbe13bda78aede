"""Compile the lexicon and train its guesser: python -m workflow.dictionary WHEEL OUT_DIR"""

import json
from pathlib import Path

from spacy_chant.crf import store
from spacy_chant.lexicon import compiled, guesser

from .dictionary_entries import compile_entries
from .guesser import find_false_parts, train_guesser
from .guesser_scores import score_split, split_of


def build(variants: dict[str, list[str]], out_dir: Path) -> None:
    """Write the table, the guesser, and the guesser's held-out scores."""
    dictionary = compile_entries(variants)
    seen = {word: entry for word, entry in dictionary.entries.items() if split_of(word) == "train"}
    false_parts = find_false_parts(seen)
    trained = train_guesser(
        {word: sounds for word, sounds in dictionary.aligned.items() if word in seen and word.isalpha()}
    )
    seen_table = compiled.Dictionary(compiled.pack(seen, {}, false_parts))
    scores = {split: score_split(dictionary.entries, split, seen_table, trained) for split in ("dev", "test")}

    out_dir.mkdir(parents=True, exist_ok=True)
    packed = compiled.pack(dictionary.entries, dictionary.heteronyms, false_parts)
    (out_dir / compiled.FILE_NAME).write_bytes(store.dumps(compiled.KIND, packed))
    (out_dir / guesser.FILE_NAME).write_bytes(store.dumps(guesser.KIND, trained.to_dict()))
    (out_dir / "guesser.json").write_text(json.dumps(scores, indent=2) + "\n", encoding="utf-8")
