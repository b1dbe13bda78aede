"""Train the guesser on aligned dictionary words."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from spacy_chant.crf import CRF, Sequences, Templates, Weights
from spacy_chant.crf.train import train
from spacy_chant.crf.weights import GRID
from spacy_chant.lexicon.compiled import Dictionary, Entry, pack
from spacy_chant.lexicon.compounds import compound_parts, prefixed
from spacy_chant.lexicon.guesser import LABELS, MAIN, STATES, Guesser
from spacy_chant.lexicon.letters import Letters
from spacy_chant.lexicon.morphology import suffixed
from spacy_chant.lexicon.pronunciation import STRESS_DIGIT, stress_of

STRESS_TEMPLATES = [
    "groups_before groups_after",
    "letter shape_a4 shape_b2",
    "letter groups_after groups_before shape_a3",
    *(f"letter a{length}" for length in range(1, 7)),
    *(f"letter b{length}" for length in range(1, 6)),
    *(f"letter b{before} a{after}" for before, after in ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 2))),
    *(f"end{length} groups_after shape_b1" for length in range(1, 6)),
    *(f"start{length} groups_before shape_b1" for length in range(2, 6)),
    "end3 groups_after groups_before",
    "start2 groups_after groups_before",
    "letter a2 groups_after",
    "letter b2 groups_before",
]
SETTINGS = {"c1": 1.0, "c2": 0.2, "max_iterations": 60}
MOST_WRONG = 0.3
WINDOW = ["stressed", "stressed[1]", "letter[-1]", "letter[2]", "stressed[-2]", "letter[3]", "letter[-3]"]


def train_guesser(aligned: Mapping[str, Sequence[str]]) -> Guesser:
    """aligned: the phones of each letter of each word."""
    letters, states = letters_and_states(aligned)
    # A few words have a vowel where the guesser can't put one.
    strays = letters.words.sum((states > 0) & ~letters.is_site).tolist()
    usable = {word: sounds for (word, sounds), stray in zip(aligned.items(), strays) if not stray}
    letters, states = letters_and_states(usable)

    sounds = [STRESS_DIGIT.sub("#", sound) for word in usable.values() for sound in word]
    chunks = list(dict.fromkeys(["", "AH#", *sorted(set(sounds))]))
    index = {chunk: number for number, chunk in enumerate(chunks)}
    contexts = Templates([" ".join(WINDOW[:width]) for width in range(1, len(WINDOW) + 1)])
    ids = contexts.ids(letters.sound_columns(states), letters.words)[::-1]  # narrowest first
    corrections = fit_corrections(ids, np.array([index[sound] for sound in sounds]))
    return Guesser(train_stress(letters, states), contexts, corrections, chunks)


def find_false_parts(entries: Mapping[str, Entry]) -> set[str]:
    """The first and second parts for which reading a dictionary word as a compound is often wrong."""
    table = Dictionary(pack(entries, {}))
    trials = []
    for word, entry in entries.items():
        parts = compound_parts(word, table) if word.isalpha() else None
        if parts and not suffixed(word, table) and not prefixed(word, table):
            first, second = parts
            is_right = entry.stress[0] == "1" and len(entry.stress) == len(first.stress + second.stress)
            trials.append(("".join(first.syllables) + "-", "-" + "".join(second.syllables), is_right))
    firsts = often_wrong([(head, is_right) for head, _, is_right in trials])
    # A second part isn't blamed for a false first one.
    return firsts | often_wrong([(tail, is_right) for head, tail, is_right in trials if head not in firsts])


def often_wrong(trials: Sequence[tuple[str, bool]]) -> set[str]:
    tried = Counter(part for part, _ in trials)
    wrong = Counter(part for part, is_right in trials if not is_right)
    return {part for part, count in wrong.items() if count >= 2 and count / tried[part] > MOST_WRONG}


def letters_and_states(aligned: Mapping[str, Sequence[str]]) -> tuple[Letters, np.ndarray]:
    states = [STATES.index(stress_of(sound) or "-") for sounds in aligned.values() for sound in sounds]
    return Letters(list(aligned)), np.array(states)


def train_stress(letters: Letters, states: np.ndarray) -> CRF:
    sites = Sequences(letters.words.sum(letters.is_site))
    site_states = states[letters.is_site]
    early_label = np.array([LABELS.index(state if state == "1" else state + "<") for state in STATES])
    is_late = sites.count_before(site_states == STATES.index("1")) > 0
    gold = early_label[site_states] + is_late * (MAIN + 1)
    templates = Templates(STRESS_TEMPLATES)
    return train(LABELS, templates, templates.ids(letters.site_columns(), sites), gold, sites, SETTINGS)


def fit_corrections(ids: np.ndarray, gold: np.ndarray) -> Weights:
    """Keep a context only where its commonest chunk beats the answer of the narrower ones.

    ids: [contexts, n], narrowest first. gold: [n] chunk indices.
    """
    weights, answer = Weights.empty(1), np.zeros_like(gold)
    n_chunks = gold.max() + 1
    for level in ids:
        contexts, first, owner = np.unique(level, return_index=True, return_inverse=True)
        pairs, counts = np.unique(owner * n_chunks + gold, return_counts=True)
        pair_owner, pair_chunk = np.divmod(pairs, n_chunks)
        inherited = answer[first]
        # A context seen once is more often a quirk than a rule.
        votes = counts + 1.5 * (pair_chunk == inherited[pair_owner])
        best = Sequences.from_ids(pair_owner).argmax(votes)
        change = np.where(votes[best] > 1.5, pair_chunk[best] - inherited, 0)
        weights = weights.plus(contexts, change[:, None] * GRID)  # a chunk's index counts the steps
        answer += change[owner]
    return weights
