"""The spaCy factories. Every `spacy.blank()` imports this module, so the components are imported on first use."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry

from . import extensions

Scorer = Callable[..., dict[str, Any]]

extensions.register()


def _assigns(*names: str) -> list[str]:
    return [f"token._.{name}" for name in names]


@Language.factory(
    "chant_stress",
    assigns=_assigns(*extensions.BEATS),
    default_config={"features": "beats", "scorer": {"@scorers": "spacy_chant.beat_scorer.v1"}},
    default_score_weights={"beat_f": 1.0, "beat_p": 0.0, "beat_r": 0.0, "chant_acc": 0.0},
)
def make_chant_stress(nlp: Language, name: str, features: str, scorer: Scorer | None) -> Pipe:
    from .chant_stress import ChantStress

    return ChantStress(nlp, name, features, scorer)


@Language.factory(
    "chant_constraint",
    requires=_assigns("chant_stress"),
    assigns=[*_assigns(*extensions.BEATS), *(f"doc._.{name}" for name in extensions.CHANT)],
    default_config={
        "n_best": 4,
        "metre": True,
        "reranker": None,
        "scorer": {"@scorers": "spacy_chant.beat_scorer.v1"},
    },
    default_score_weights={"rest_f": 1.0},
)
def make_chant_constraint(
    nlp: Language, name: str, n_best: int, metre: bool, reranker: str | None, scorer: Scorer | None
) -> Pipe:
    from .chant_constraint import ChantConstraint

    return ChantConstraint(nlp, name, n_best, metre, reranker, scorer)


@Language.factory(
    "phrase_boundary",
    assigns=[*_assigns(*extensions.BOUNDARIES), "doc._.prosodic_phrases"],
    default_config={
        "features": "boundaries",
        "pace": "natural",
        "scorer": {"@scorers": "spacy_chant.boundary_scorer.v1"},
    },
    default_score_weights={"boundary_f": 1.0, "boundary_all_f": 0.0, "boundary_unpunctuated_f": 0.0},
)
def make_phrase_boundary(nlp: Language, name: str, features: str, pace: str, scorer: Scorer | None) -> Pipe:
    from .phrase_boundary import PhraseBoundary

    return PhraseBoundary(nlp, name, features, pace, scorer)


@Language.factory(
    "stress_level",
    assigns=_assigns(*extensions.LEVELS),
    default_config={
        "phrase_features": "nuclei",
        "sentence_features": "sentence_stress",
        "scorer": {"@scorers": "spacy_chant.stress_scorer.v1"},
    },
    default_score_weights={"phrase_stress_f": 0.5, "sentence_stress_f": 0.5, "early_stress_f": 0.0},
)
def make_stress_level(
    nlp: Language, name: str, phrase_features: str, sentence_features: str, scorer: Scorer | None
) -> Pipe:
    from .stress_level import StressLevel

    return StressLevel(nlp, name, phrase_features, sentence_features, scorer)


@registry.scorers("spacy_chant.beat_scorer.v1")
def make_beat_scorer() -> Scorer:
    from .scoring import score_beats

    return score_beats


@registry.scorers("spacy_chant.boundary_scorer.v1")
def make_boundary_scorer() -> Scorer:
    from .scoring import score_boundaries

    return score_boundaries


@registry.scorers("spacy_chant.stress_scorer.v1")
def make_stress_scorer() -> Scorer:
    from .scoring import score_stress

    return score_stress
