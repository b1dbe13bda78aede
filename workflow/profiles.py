"""Compile the word profiles from WordNet and the treebank's training split."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from spacy_chant.crf import value_id
from spacy_chant.lexicon import fold
from spacy_chant.text.profiles import FIELDS, pair_id
from spacy_chant.text.tagger import TAG
from spacy_chant.training.treebank import TaggedWord

from .wordnet import WordNet, WordUse

# A rare word's treebank tags would give the tagger its answers in training, and then fail it on new text.
MIN_COUNT = 8
SURE_COUNT, SURE_SHARE = 40, 0.985
_AS_WORDNET = {"VBP": "VB", "VBN": "VBD", "NNPS": "NNP"}


def compile_profiles(wordnet: WordNet, sentences: list[list[TaggedWord]]) -> dict[str, Any]:
    seen: dict[str, list[TaggedWord]] = defaultdict(list)
    for sentence in sentences:
        for word in sentence:
            seen[fold(word.text)].append(word)
    forms = sorted({*wordnet.forms, *(form for form, uses in seen.items() if len(uses) >= MIN_COUNT)})
    fields = {value_id(form): _profile(form, wordnet.forms.get(form, []), seen[form]) for form in forms}
    words = sorted(fields)

    def lemma(form: str) -> int:
        return fields.get(value_id(form), [value_id(form)])[0]

    lemmas = np.array([(lemma(first), lemma(second)) for first, second in wordnet.pairs])
    pairs, which = np.unique(pair_id(*lemmas.T), return_inverse=True)
    kinds = np.zeros(len(pairs), np.uint8)
    np.bitwise_or.at(kinds, which, np.array(list(wordnet.pairs.values()), np.uint8))
    table = np.array([[0] * len(FIELDS), *(fields[word] for word in words)], np.uint32).T
    return {
        "words": np.array(words, np.uint32),
        "ids": table[:3].copy(),
        "small": table[3:].astype(np.uint8, order="C"),
        "pairs": pairs,
        "pair_kinds": np.insert(kinds, 0, 0),
    }


def _profile(form: str, entries: list[WordUse], uses: list[TaggedWord]) -> tuple[int, ...]:
    """A word's values for `text.profiles.FIELDS`."""
    # A form that is a lemma itself is likelier that than an inflection of an equally common word.
    entries = sorted(entries, key=lambda entry: -(entry.uses + 0.5) * (3 if entry.lemma == form else 1))
    if len(uses) >= MIN_COUNT:
        counts = Counter(use.tag for use in uses)
        usual = counts.most_common(1)[0][0]
        lemma = Counter(fold(use.lemma) for use in uses).most_common(1)[0][0]
        tags = {_AS_WORDNET.get(tag, tag) for tag, count in counts.items() if count > len(uses) / 25}
        tags |= {entry.tag for entry in entries if entry.uses > 0 and TAG[usual] <= TAG["RBS"]}
    else:
        usual, lemma = entries[0].tag, entries[0].lemma
        tags = {entry.tag for entry in entries if entry.uses * 30 >= entries[0].uses}
    noun = next(
        (entry for entry in entries if entry.tag[0] == "N"),
        entries[0] if entries else WordUse(0, "", "", 0, 0),
    )
    count = len(uses) * (len(uses) >= MIN_COUNT) + (entries[0].uses if entries else 0)
    is_sure = len(uses) >= SURE_COUNT and sum(use.tag == usual for use in uses) >= SURE_SHARE * len(uses)
    ids = value_id(lemma), value_id(" ".join(sorted(tags)))
    return (
        *ids,
        noun.family,
        TAG[usual] + 1,
        noun.sense,
        count.bit_length() // 2,
        usual.startswith("NNP"),
        is_sure,
    )
