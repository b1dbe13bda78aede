"""Train the CRF engine on someone else's corpus: which words do audiobook readers make prominent?

    python examples/prominence.py HELSINKI_FOLDER OUT.json

Trains on dev.txt of the Helsinki Prosody Corpus (Talman et al., 2019), and scores test.txt.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
import spacy

from spacy_chant.crf import Columns, Sequences, Templates, marginals, value_id
from spacy_chant.crf.train import train
from spacy_chant.errors import ChantError
from spacy_chant.features.words import bucket, coarse_tags, last_same, pauses, sentence_types
from spacy_chant.text.analysis import Analysis, analyse
from spacy_chant.training.helsinki import Utterance, read_helsinki

# The corpus calls a word prominent from a strength of 0.4. With a CRF on either side too, near misses count.
THRESHOLDS = (0.2, 0.4, 0.7)
SETTINGS = {"c2": 30, "max_iterations": 60}
# fmt: off
TEMPLATES = Templates([
    # The word
    "word", "lemma", "tag", "word tag", "suffix", "shape", "sets", "clitic", "sense", "frequency pos",
    "pattern", "n_syllables pos", "rhyme", "ratio", "given pos", "given weight",
    # Its neighbours
    "word[-1]", "word[1]", "word[-1] word", "word word[1]", "pos[-1] word", "word pos[1]",
    "tag[-1] tag", "tag tag[1]", "pos[-1] pos pos[1]", "pos[-1] ratio", "ratio pos[1]",
    # Rhythm
    "ratio[-2]", "ratio[2]", "ratio[-1] weight", "weight ratio[1]", "weight[-1] word", "word weight[1]",
    "weight[-1] weight weight[1]", "weight[-2] weight[-1] pause[-1] weight",
    "weight pause weight[1] weight[2]", "tail[-1] weight[-1] main weight", "tail weight main[1] weight[1]",
    # Its place between punctuation marks, and in the utterance
    "pause[-1] pos", "pos pause", "pause[-1] word", "word pause", "pause[-1] ratio", "ratio pause",
    "weight pause weight[1] pause[1]", "heavy_before heavy_after weight", "heavy_before ratio",
    "heavy_after ratio", "heavy_before word", "heavy_after word", "stretch weight",
    "before word", "before weight", "after weight", "question weight", "question pos before",
])
# fmt: on


def read_words(utterances: list[Utterance]) -> tuple[Analysis, np.ndarray]:
    """Analyse the utterances as text. Also [labels] the spoken word that each label falls on."""
    texts, places = [], []
    for number, utterance in enumerate(utterances):
        text = ""
        for word, label in zip(utterance.words, utterance.prominence):
            text += word if word in ",.;?!" or not text else f" {word}"
            if label is not None:
                places.append((number, len(text) - len(word)))
        texts.append(text)
    analysis = analyse(list(spacy.blank("en").pipe(texts)))
    doc, offset = np.array(places).T
    return analysis, analysis.end.searchsorted(analysis.tokens.doc_start[doc] + offset, "right")


def accent_ratios(columns: Columns, speaker: np.ndarray, taught: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """[words] How often other speakers make each word prominent. gold: the labels of the words `taught`.

    Counting a speaker's own labels would teach the CRF to trust the ratio more than new speech deserves.
    """
    seen, prominent = np.zeros((2, len(speaker)))
    seen[taught], prominent[taught] = 1, gold

    def among_others(values: np.ndarray, *keys: np.ndarray) -> np.ndarray:
        everyone, own = (
            np.unique(k, axis=1, return_inverse=True)[1].ravel() for k in (keys, (*keys, speaker))
        )
        return np.bincount(everyone, values)[everyone] - np.bincount(own, values)[own]

    ratio = np.full(len(speaker), 0.5)
    for names in (["pos", "n_syllables", "frequency"], ["lemma"], ["word"]):  # each smooths the next
        keys = [columns[name] for name in names]
        ratio = (among_others(prominent, *keys) + 5 * ratio) / (among_others(seen, *keys) + 5)
    return ratio


def describe(
    analysis: Analysis, utterances: list[Utterance], taught: np.ndarray, gold: np.ndarray
) -> Columns:
    """The columns that TEMPLATES names, each [words]."""
    words = {**analysis.words, "tag": analysis.tag, "pos": coarse_tags(analysis), "pause": pauses(analysis)}
    speaker = np.array([value_id(utterance.speaker) for utterance in utterances])[analysis.doc]
    ratio = accent_ratios(words, speaker, taught, gold)
    stretches = Sequences.from_lasts((words["pause"] > 0) | (analysis.passages.after == 0))
    mention = last_same(words["lemma"], speaker)  # a speaker's utterances are in reading order
    return words | {
        "rhyme": analysis.items.rhymes(analysis.row),
        "ratio": (ratio * 12).astype(int),
        "weight": np.digitize(ratio, [0.2, 0.45, 0.7]),
        "heavy_before": stretches.count_before(ratio > 0.5).clip(max=3),
        "heavy_after": stretches.count_after(ratio > 0.5).clip(max=3),
        "given": np.digitize(np.arange(analysis.size) - mention, [0, 4, 12, 40, 150]) * (mention >= 0),
        "tail": words["n_syllables"] - 1 - words["main"],
        "stretch": bucket(stretches.spread(stretches.lengths)),
        "before": bucket(analysis.passages.before),
        "after": bucket(analysis.passages.after),
        "question": analysis.sentences.spread(sentence_types(analysis)),
    }


def predict(training: list[Utterance], test: list[Utterance]) -> np.ndarray:
    """[test labels] The probability that each word is prominent."""
    analysis, labelled = read_words(training + test)
    strength = np.array(
        [value for utterance in training for value in utterance.strength if value is not None]
    )
    taught, asked = np.split(labelled, [len(strength)])
    columns = describe(analysis, training + test, taught, strength >= 0.4)
    ids = TEMPLATES.ids(columns, analysis.passages)[:, taught]  # [templates, training labels]
    sequences = Sequences.from_ids(analysis.doc[taught])
    votes = []
    for threshold in THRESHOLDS:
        crf = train(["weak", "prominent"], TEMPLATES, ids, (strength >= threshold) * 1, sequences, SETTINGS)
        chances, _ = marginals(crf.emissions(columns, analysis.passages), analysis.passages, crf.transitions)
        votes.append(chances[asked, 1])
    return np.mean(votes, axis=0)


def labels(utterances: list[Utterance]) -> tuple[np.ndarray, Sequences]:
    """[labels] Whether each word is prominent, and how the labels divide into utterances."""
    found = [(n, label > 0) for n, u in enumerate(utterances) for label in u.prominence if label is not None]
    if not found:
        raise ChantError("dev.txt and test.txt must each have words with a prominence label.")
    owner, gold = np.array(found).T
    return gold, Sequences.from_ids(owner)


def accuracy(right: np.ndarray, utterances: Sequences) -> list[float]:
    """The share of words that are right, and its 95% interval from resampling whole utterances."""
    draws = np.random.RandomState(0).randint(utterances.count, size=(1000, utterances.count))
    samples = utterances.sum(right)[draws].sum(axis=1) / utterances.lengths[draws].sum(axis=1)
    return np.round([right.mean(), *np.percentile(samples, [2.5, 97.5])], 4).tolist()


def main(folder: Path, out: Path) -> None:
    training, test = read_helsinki(folder / "dev.txt"), read_helsinki(folder / "test.txt")
    (train_gold, _), (gold, utterances) = labels(training), labels(test)
    scores = accuracy((predict(training, test) > 0.5) == gold, utterances)
    print("2-way accuracy {:.2%} (95% interval {:.2%} to {:.2%}) on {:,} words".format(*scores, len(gold)))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(json.dumps({"two_way": scores, "words": len(gold), "train_words": len(train_gold)}) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description="Train on the Helsinki corpus's dev.txt, and score test.txt."
    )
    parser.add_argument("folder", type=Path, help="the folder with dev.txt and test.txt")
    parser.add_argument("out", type=Path, help="the JSON file to write")
    try:
        main(**vars(parser.parse_args()))
    except ChantError as error:
        sys.exit(str(error))
