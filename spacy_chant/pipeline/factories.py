"""The spaCy factories. Every `spacy.blank()` imports this module, so the components are imported on first use."""

from functools import partial
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..marks import extensions
from ..marks.kinds import BEAT, BOUNDARY, LEVEL, RESTS, TONE, Kind
from ..registries import feature_sets, resolve
from .registered import Scorer

_CHANT = ("chant_bars", "chant_pickups", "chant_fits", "chant_alternatives")
_READING = {
    "encoder": True,
    "shares": {"features": 0.4, "encoder": 0.55},
    "pacing": {
        "slash_cost": 0.1,
        "fast_cost": 2.0,
        "slow_certainty": 0.85,
        "longest": 12,
        "slow_longest": 9,
        "fast_longest": 15,
        "length_cost": 3.0,
    },
}


def derive(name: str, doc: Doc) -> Any:
    from . import derived

    return getattr(derived, name)(doc)


extensions.register()
for _name in (*_CHANT, "prosodic_phrases", "chant_fields"):
    Doc.set_extension(_name, getter=partial(derive, _name), force=True)


def _assigns(*kinds: Kind) -> list[str]:
    names = [name for kind in kinds for name in kind.extensions]
    names += [extensions.SYLLABLE_TEXTS] * any(kind.by_syllable for kind in kinds)
    return [f"token._.{name}" for name in names]


@Language.factory(
    "chant_stress",
    assigns=_assigns(BEAT, RESTS),
    default_config={"features": "beats", "scorer": {"@scorers": "spacy_chant.beat_scorer.v1"}},
    default_score_weights={"beat_f": 1.0, "beat_p": 0.0, "beat_r": 0.0, "chant_acc": 0.0},
)
def make_chant_stress(nlp: Language, name: str, features: Any, scorer: Scorer | None) -> Pipe:
    from .chant_stress import ChantStress

    return ChantStress(nlp, name, scorer, features)


@Language.factory(
    "chant_constraint",
    requires=["token._.chant_stress"],
    assigns=[*_assigns(BEAT, RESTS), *(f"doc._.{name}" for name in _CHANT)],
    default_config={
        "n_best": 4,
        "metre": True,
        "reranker": None,
        "beats": None,
        "bonuses": {
            "sung_rest": 0.8,
            "pinned_bar": 4.0,
            "filling_cost": 2.0,
            "level_cost": 4.0,
            "rest_cost": 4.0,
        },
        "vote_share": 0.6,
        "scorer": {"@scorers": "spacy_chant.beat_scorer.v1"},
    },
    default_score_weights={"rest_f": 1.0},
)
def make_chant_constraint(
    nlp: Language,
    name: str,
    n_best: int,
    metre: bool,
    reranker: Any,
    beats: int | None,
    bonuses: dict[str, float],
    vote_share: float,
    scorer: Scorer | None,
) -> Pipe:
    from .chant_constraint import Bonuses, ChantConstraint

    return ChantConstraint(nlp, name, scorer, n_best, metre, reranker, Bonuses(**bonuses), vote_share, beats)


@Language.factory(
    "phrase_boundary",
    assigns=[*_assigns(BOUNDARY), "doc._.prosodic_phrases"],
    default_config={
        "features": "boundaries",
        "pace": "natural",
        **_READING,
        "scorer": {"@scorers": "spacy_chant.boundary_scorer.v1"},
    },
    default_score_weights={"boundary_f": 1.0, "boundary_all_f": 0.0, "boundary_unpunctuated_f": 0.0},
)
def make_phrase_boundary(
    nlp: Language,
    name: str,
    features: Any,
    pace: str,
    encoder: bool,
    shares: dict[str, float],
    pacing: dict[str, Any],
    scorer: Scorer | None,
) -> Pipe:
    from .phrase_boundary import PhraseBoundary

    component = PhraseBoundary(nlp, name, scorer, features, encoder, shares, pacing)
    component.pace = pace
    return component


@Language.factory(
    "stress_level",
    assigns=_assigns(LEVEL),
    default_config={
        "phrase_features": "nuclei",
        "sentence_features": "sentence_stress",
        **_READING,
        "doubt_calibration": {"encoder": [0.65, -0.1], "crf": [1.03, -0.36]},
        "scorer": {"@scorers": "spacy_chant.stress_scorer.v1"},
    },
    default_score_weights={"phrase_stress_f": 0.5, "sentence_stress_f": 0.5, "early_stress_f": 0.0},
)
def make_stress_level(
    nlp: Language,
    name: str,
    phrase_features: Any,
    sentence_features: Any,
    encoder: bool,
    shares: dict[str, float],
    pacing: dict[str, Any],
    doubt_calibration: dict[str, list[float]],
    scorer: Scorer | None,
) -> Pipe:
    from .stress_level import StressLevel

    component = StressLevel(nlp, name, scorer, phrase_features, encoder, shares, pacing)
    component.sentence_features = resolve(sentence_features, feature_sets)
    component.doubt_calibration = doubt_calibration
    return component


@Language.factory(
    "intonation",
    requires=["token._.stress_level"],
    assigns=_assigns(TONE),
    default_config={"features": "tones", "scorer": {"@scorers": "spacy_chant.tone_scorer.v1"}},
    default_score_weights={"tone_acc": 1.0, "rising_tone_f": 0.0},
)
def make_intonation(nlp: Language, name: str, features: Any, scorer: Scorer | None) -> Pipe:
    from .intonation import Intonation

    return Intonation(nlp, name, scorer, features)


@Language.factory("connected_speech", assigns=["token._.ipa", "token._.linked"])
def make_connected_speech(nlp: Language, name: str) -> Pipe:
    from .connected_speech import ConnectedSpeech

    return ConnectedSpeech(nlp, name)
