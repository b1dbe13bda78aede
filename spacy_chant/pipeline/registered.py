"""The functions that a config can name. Every `spacy.blank()` imports this, so their code is imported on first use."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.util import registry

from ..registries import feature_sets, rerankers

Scorer = Callable[..., dict[str, Any]]
Names = list[str] | None


@feature_sets.register("beats")
def make_beat_features(add: Names = None, remove: Names = None) -> Any:
    from ..features.beat_features import BEATS

    return BEATS.changed(add or (), remove or ())


@feature_sets.register("boundaries")
@feature_sets.register("nuclei")
def make_joint_features(memory: int = 4, add: Names = None, remove: Names = None) -> Any:
    """memory: the sentences past which a word is new again."""
    from ..features.joint_features import joint_features

    return joint_features(memory).changed(add or (), remove or ())


@feature_sets.register("staged_boundaries")
def make_boundary_features(add: Names = None, remove: Names = None) -> Any:
    from ..features.boundary_features import BOUNDARIES

    return BOUNDARIES.changed(add or (), remove or ())


@feature_sets.register("staged_nuclei")
def make_nucleus_features(memory: int = 4, add: Names = None, remove: Names = None) -> Any:
    from ..features.nucleus_features import staged_nuclei

    return staged_nuclei(memory).changed(add or (), remove or ())


@feature_sets.register("sentence_stress")
def make_sentence_stress_features(add: Names = None, remove: Names = None) -> Any:
    from ..features.nucleus_features import SENTENCE_STRESS

    return SENTENCE_STRESS.changed(add or (), remove or ())


@feature_sets.register("tones")
def make_tone_features(add: Names = None, remove: Names = None) -> Any:
    from ..features.tone_features import TONES

    return TONES.changed(add or (), remove or ())


def _register_paper_features(name: str, usual_reach: int) -> None:
    @feature_sets.register(name)
    def make(reach: int = usual_reach) -> Any:
        """reach: the words on each side that are seen one by one."""
        from ..features.paper_features import paper_features

        return paper_features(name, reach)


for _name in ("nagata", "nagata_no_types", "nagata_words", "nagata_tags"):
    _register_paper_features(_name, 2)
for _name in ("zhao_basic", "zhao_improved", "zhao_phrase", "zhao_sentence"):
    _register_paper_features(_name, 1)


@rerankers.register("gaussian")
def make_gaussian(weight: float = 1.0, least_variance: float = 1 / 12) -> Any:
    from .rerankers import gaussian

    return partial(gaussian, weight=weight, least_variance=least_variance)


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


@registry.scorers("spacy_chant.tone_scorer.v1")
def make_tone_scorer() -> Scorer:
    from .scoring import score_tones

    return score_tones
