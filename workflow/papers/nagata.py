"""Table 1 of Nagata et al.: beats by word, with the rests given."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from spacy_chant.marks.bars import EVEN, stanza_counts
from spacy_chant.marks.batch import batch_of
from spacy_chant.marks.from_doc import read_marks
from spacy_chant.marks.kinds import BEAT, RESTS
from spacy_chant.pipeline.loading import COMPONENTS

from .baselines import beats_by, every_word
from .folds import NOT_FETCHED, Learner, Marker, Metrics, cross_validate, read_split, table
from .hmm import HMM
from .pipelines import default_of, from_config, give_rests, give_rests_and_further_beats, mark, train_all

_ALONE = {"nlp.pipeline": ["chant_stress"]}
_FEATURES = "components.chant_stress.features"
OVERRIDES: dict[str, dict] = {
    "words": {**_ALONE, _FEATURES: "nagata_words"},
    "tags": {**_ALONE, _FEATURES: "nagata_tags"},
    "no_types": {**_ALONE, _FEATURES: "nagata_no_types"},
    "crf": _ALONE,
    "constraint": {"components.chant_constraint.reranker": None},
    "proposed": {},
}
"""How each row differs from nagata.cfg."""


def _hmm(docs: Sequence[Doc]) -> Marker:
    known = read_marks(batch_of(docs), [BEAT])
    hmm = HMM(known.analysis.tag, known.by_word(BEAT), known.analysis.lines)
    return partial(beats_by, lambda analysis: hmm.stressed(analysis.tag, analysis.lines))


def learner(configs: Path) -> Learner:
    by_word = {name: from_config(configs / "nagata.cfg", changes) for name, changes in OVERRIDES.items()}
    default = default_of(configs, *COMPONENTS["chant"])

    def learn(docs: list[Doc]) -> dict[str, Marker]:
        train_all([*by_word.values(), default], docs)
        return {
            "baseline": partial(beats_by, every_word),
            "hmm": _hmm(docs),
            **{name: partial(mark, nlp, give_rests_and_further_beats) for name, nlp in by_word.items()},
            "default": partial(mark, default, give_rests),
        }

    return learn


def _fitting(gold: Sequence[Doc]) -> Metrics:
    """The share of gold chants that keep the paper's constraint."""
    counts = stanza_counts(read_marks(batch_of(gold), (BEAT, RESTS)))
    return {"fitting": round(float(np.mean(counts % EVEN == 0)), 4)}


def reproduce(corpus: Path, configs: Path) -> Metrics:
    learn, train, test = learner(configs), read_split(corpus, "train"), read_split(corpus, "test")["chants"]
    print("Table 1 on the chants", flush=True)
    marked = {name: marker(test) for name, marker in learn(train["chants"]).items()}
    metrics = {"chants": table(marked, test) | _fitting(test), "songs": NOT_FETCHED}
    if songs := train.get("songs"):
        print("Table 1 on the songs, leaving out one at a time", flush=True)
        metrics["songs"] = table(cross_validate(learn, songs, None), songs) | _fitting(songs)
    return metrics
