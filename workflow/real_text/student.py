"""The student: MiniLM, taught by the teacher's soft labels and the gold ones. Needs torch."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import spacy
import torch
from transformers import AutoTokenizer

from spacy_chant.prosody.encoder_input import Windows
from spacy_chant.text.analysis import analyse

from .curriculum import Gold, deal, targets_of
from .labelling import Excerpt
from .short_texts import short_texts
from .soft_labels import SoftExcerpt
from .targets import over_words, probabilities_of
from .teacher import Teacher
from .tuning import Example, WordScorer, fit
from .variations import variations
from .word_classes import MODEL

OLD_BOOKS = ("audiobooks", "helsinki")
SINGLE_SENTENCES = 6000
# An epoch a row: modern pool, old books, short texts, variations, and the four groups of Gold.
IMITATING = [(1, 0.5, 1, 0.6, 0, 1, 0.5, 0.5)] * 5
REFINING = [(0.1, 0.05, 0.3, 0.5, 1, 2, 0.7, 0.5)] * 3
SETTLING = [(0.15, 0.1, 0.2, 0.3, 1, 1, 0.5, 0.3)] * 3


@cache
def vocabulary() -> list[str]:
    ids = AutoTokenizer.from_pretrained(MODEL).get_vocab()
    return sorted(ids, key=ids.__getitem__)


def student_examples(labelled: Iterable[tuple[Excerpt, np.ndarray]]) -> list[Example]:
    """Windows as the Encoder makes them, from passages and their units' probabilities."""
    nlp, windows, examples = spacy.blank("en"), Windows(vocabulary()), []
    for passage, values in labelled:
        analysis = analyse([nlp(passage.text)])
        targets = over_words(passage.text, values, analysis.start)
        examples += [Example(one.pieces, one.firsts, targets[one.seen]) for one in windows(analysis)]
    return examples


def _probabilities(labelled: Iterable[SoftExcerpt]) -> list[tuple[Excerpt, np.ndarray]]:
    return [(passage, probabilities_of(log_odds)) for passage, log_odds in labelled]


def student_groups(pool: Sequence[SoftExcerpt], gold: Gold, teacher: Teacher) -> list[list[Example]]:
    """The groups that IMITATING names."""
    groups = [
        _probabilities(one for one in pool if one.passage.kind not in OLD_BOOKS),
        _probabilities(one for one in pool if one.passage.kind in OLD_BOOKS),
        _probabilities(teacher.label(short_texts([one.passage for one in pool], SINGLE_SENTENCES))),
        _probabilities(teacher.label(variations(4 * gold.exceptions + gold.older))),
        *([(passage, targets_of(passage)) for passage in group] for group in gold[:2]),
    ]
    for group in gold[2:]:  # the teacher fills in what their labels leave unknown
        guessed = _probabilities(teacher.label(group))
        groups.append(
            [(one, np.where(np.isnan(known := targets_of(one)), guess, known)) for one, guess in guessed]
        )
    return list(map(student_examples, groups))


def train_student(groups: Sequence[Sequence[Example]]) -> WordScorer:
    """First mostly the teacher's labels, then mostly the gold ones, twice. The weights of those two are averaged."""
    torch.manual_seed(0)
    imitator, scorer = WordScorer(MODEL, dropout=0.0), WordScorer(MODEL, dropout=0.1)
    fit(imitator, deal(groups, IMITATING), rate=3e-4, pieces=2000)
    scorer.load_state_dict(imitator.state_dict())
    fit(scorer, deal(groups, REFINING, seed=1), rate=2e-4, pieces=2000)
    refined = {name: weights.clone() for name, weights in scorer.state_dict().items()}
    fit(scorer, deal(groups, SETTLING, seed=2), rate=1.5e-4, pieces=2000)
    scorer.load_state_dict(
        {name: (refined[name] + weights) / 2 for name, weights in scorer.state_dict().items()}
    )
    return scorer
