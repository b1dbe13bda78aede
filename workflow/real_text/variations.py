"""Our own passages with other nouns and adjectives, so that a student learns their patterns, not their words."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

import spacy

from spacy_chant.text.analysis import analyse
from spacy_chant.text.tagger import TAGS

from .labelling import Excerpt

SWAPPED_TAGS, SWAPPED_SHARE = ("NN", "NNS", "NNP", "JJ"), 0.5


def _swap(text: str, swaps: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: swaps.get(word[0], word[0]), text)


def variations(passages: Sequence[Excerpt]) -> list[Excerpt]:
    """One unlabelled variation of each. A repeated word gets the same stand-in throughout."""
    nlp, chooser = spacy.blank("en"), random.Random(0)
    tagged, stock = [], defaultdict(list)
    for passage in passages:
        analysis = analyse([nlp(passage.text)])
        tags = {analysis.text_of(word): TAGS[tag] for word, tag in enumerate(analysis.tag)}
        tagged.append({word: tag for word, tag in tags.items() if tag in SWAPPED_TAGS and word.isalpha()})
        for word, tag in tagged[-1].items():
            stock[tag, word.islower()].append(word)

    varied = []
    for passage, tags in zip(passages, tagged):
        chosen = [word for word in tags if chooser.random() < SWAPPED_SHARE]
        if swaps := {word: chooser.choice(stock[tags[word], word.islower()]) for word in chosen}:
            varied.append(Excerpt("", "variation", _swap(passage.text, swaps)))
    return varied
