"""Tables 3, 5 and 6 of Zhao et al.: slashes, phrase stress and sentence stress."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_chant.pipeline.loading import COMPONENTS

from . import festival
from .baselines import punctuation, slashes_by
from .folds import NOT_FETCHED, Marker, Metrics, cross_validate, read_split, table
from .pipelines import default_of, from_config, give_slashes, mark, train_all

FOLDS = 10
_ALONE = {"nlp.pipeline": ["phrase_boundary"]}
_BASIC = {**_ALONE, "components.phrase_boundary.features": "zhao_basic"}
_NO_SLASHES = {f"components.stress_level.{part}_features": "zhao_improved" for part in ("phrase", "sentence")}


def _table(pipelines: Mapping[str, Language], with_correct: Mapping[str, str], gold: list[Doc]) -> Metrics:
    """with_correct: more rows, each of which is one of the pipelines with the gold slashes pinned."""

    def learn(docs: list[Doc]) -> dict[str, Marker]:
        train_all(pipelines.values(), docs)
        return {
            **{name: partial(mark, nlp, None) for name, nlp in pipelines.items()},
            **{name: partial(mark, pipelines[base], give_slashes) for name, base in with_correct.items()},
        }

    marked = cross_validate(learn, gold, FOLDS) | {"punctuation": slashes_by(punctuation, gold)}
    if festival.is_installed():
        marked |= {name: festival.phrase(method, gold) for name, method in festival.METHODS.items()}
    metrics = table(marked, gold)
    for name in festival.METHODS:
        metrics["rows"].setdefault(name, {"missing": "Festival not installed"})
    return metrics


def reproduce(corpus: Path, configs: Path) -> Metrics:
    zhao = partial(from_config, configs / "zhao.cfg")
    print("Tables 3, 5 and 6 on the reading passages", flush=True)
    pipelines = {
        "basic": zhao(_BASIC),
        "improved": zhao(_NO_SLASHES),
        "predicted": zhao({}),
        "default": default_of(configs, *COMPONENTS["reading"]),
    }
    with_correct = {"correct": "predicted", "default_correct": "default"}
    reading = _table(pipelines, with_correct, read_split(corpus, "test")["reading"])
    metrics = {"reading": reading, "stories": NOT_FETCHED}
    if stories := read_split(corpus, "train").get("stories"):
        print("Table 3 on the stories", flush=True)
        pipelines = {
            "basic": zhao(_BASIC),
            "improved": zhao(_ALONE),
            "default": default_of(configs, "phrase_boundary"),
        }
        metrics["stories"] = _table(pipelines, {}, stories)
    return metrics
