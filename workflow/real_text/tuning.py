"""The network that teacher and student share, and its training loop. Needs torch."""

import random
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModel

from spacy_chant.prosody.encoder import OUTPUTS


class Example(NamedTuple):
    pieces: np.ndarray
    """[pieces]: ids, with the opening and closing ones."""
    firsts: np.ndarray
    """[words + 1]: each word's first piece, and then the piece that follows the last word."""
    targets: np.ndarray
    """[words, 5]: probabilities, or NaN."""


class WordScorer(torch.nn.Module):
    """An encoder, and a linear head on the first pieces of each word and of the next."""

    def __init__(self, name: str, dropout: float = 0.1) -> None:
        super().__init__()
        # Drawing dropout for every pair of pieces would be slow.
        self.encoder = AutoModel.from_pretrained(
            name, add_pooling_layer=False, attention_probs_dropout_prob=0.0, hidden_dropout_prob=dropout
        )
        self.head = torch.nn.Linear(2 * self.encoder.config.hidden_size, len(OUTPUTS))

    def forward(self, examples: Sequence[Example]) -> torch.Tensor:
        """[all their words, 5]: log odds."""
        pieces = torch.nn.utils.rnn.pad_sequence(
            [torch.from_numpy(example.pieces) for example in examples], True, self.encoder.config.pad_token_id
        )
        lengths = torch.tensor([len(example.pieces) for example in examples])
        states = self.encoder(pieces, torch.arange(pieces.shape[1]) < lengths[:, None]).last_hidden_state
        firsts = [row * pieces.shape[1] + example.firsts for row, example in enumerate(examples)]
        pairs = np.concatenate([np.stack([first[:-1], first[1:]], 1) for first in firsts])
        return self.head(states.flatten(0, 1)[pairs].flatten(1)).float()


def batches_by_length(examples: Sequence[Example], pieces: int) -> list[list[int]]:
    """The examples' numbers, in batches of about so many pieces that need little padding."""
    batches: list[list[int]] = [[]]
    for number in sorted(range(len(examples)), key=lambda number: len(examples[number].pieces)):
        if batches[-1] and (len(batches[-1]) + 1) * len(examples[number].pieces) > pieces:
            batches.append([])
        batches[-1].append(number)
    return batches


def fit(
    scorer: WordScorer, epochs: Sequence[Sequence[Example]], rate: float, pieces: int, seed: int = 0
) -> None:
    """Train on each epoch's examples in turn, with one warm-up and one linear decay over them all."""
    shuffler, steps = random.Random(seed), []
    for epoch in epochs:
        examples = shuffler.sample(epoch, len(epoch))
        batches = [[examples[number] for number in batch] for batch in batches_by_length(examples, pieces)]
        steps += shuffler.sample(batches, len(batches))
    body = [weights for weights in scorer.encoder.parameters() if weights.requires_grad]
    groups: list[dict] = [{"params": body}, {"params": list(scorer.head.parameters()), "lr": 1e-3}]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.05 * len(steps)), (1 - step / len(steps)) / 0.95)
    )
    scorer.train()
    scorer.encoder.set_attn_implementation("eager")  # the fused kernel's backward pass is slow on a CPU
    began, losses = time.process_time(), []
    for step, batch in enumerate(steps, 1):
        targets = torch.from_numpy(np.concatenate([example.targets for example in batch]))
        known = ~targets.isnan()
        with torch.autocast("cpu", torch.bfloat16):
            log_odds = scorer(batch)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(log_odds[known], targets[known])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(scorer.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step == 10 or step % 100 == 0 or step == len(steps):
            spent = time.process_time() - began
            print(
                f"step {step} of {len(steps)}: loss {np.mean(losses[-100:]):.4f}, {spent:.0f} s", flush=True
            )
    scorer.eval()
