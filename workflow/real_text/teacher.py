"""The teacher: RoBERTa, fine-tuned on every training label. Needs torch."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer

from spacy_chant.errors import ChantError

from .curriculum import Gold, deal, targets_of
from .labelling import Excerpt
from .soft_labels import SoftExcerpt
from .tuning import Example, WordScorer, batches_by_length, fit
from .units import STRAIGHT_QUOTES, unit_spans

MODEL = "FacebookAI/roberta-base"
FROZEN_LAYERS = 3
SHARES = [(1, 4 / 3, 1 / 2, 1 / 3)] * 3  # an epoch a row, and a column for each group of Gold


@cache
def tokenizer() -> Any:
    return AutoTokenizer.from_pretrained(MODEL)


def teacher_example(text: str, targets: np.ndarray) -> Example:
    encoded = tokenizer()(text.translate(STRAIGHT_QUOTES).replace("\n", " "), return_offsets_mapping=True)
    ends = np.array([end for _, end in encoded["offset_mapping"][:-1]])
    letters = [start + len(re.split(r"\w", text[start:end])[0]) for start, end in unit_spans(text)]
    return Example(
        np.array(encoded["input_ids"]), np.append(ends.searchsorted(letters, "right"), len(ends)), targets
    )


def train_teacher(gold: Gold, path: Path) -> None:
    torch.manual_seed(0)
    scorer = WordScorer(MODEL)
    scorer.encoder.embeddings.requires_grad_(False)
    scorer.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
    groups = [[teacher_example(passage.text, targets_of(passage)) for passage in group] for group in gold]
    fit(scorer, deal(groups, SHARES), rate=8e-5, pieces=800)
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(scorer.state_dict(), path)


class Teacher:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise ChantError(f"{path} is missing. Make it with `spacy project run tune-teacher`.")
        self._scorer = WordScorer(MODEL)
        self._scorer.load_state_dict(torch.load(path))
        self._scorer.to(torch.bfloat16).eval()

    @torch.inference_mode()
    def label(self, passages: Sequence[Excerpt]) -> list[SoftExcerpt]:
        examples = [teacher_example(passage.text, np.empty(0)) for passage in passages]
        log_odds: dict[int, np.ndarray] = {}
        for batch in batches_by_length(examples, 1200):
            ends = np.cumsum([len(examples[number].firsts) - 1 for number in batch])
            values = self._scorer([examples[number] for number in batch]).numpy()
            log_odds.update(zip(batch, np.split(values, ends[:-1])))
        return [SoftExcerpt(passage, log_odds[number]) for number, passage in enumerate(passages)]
