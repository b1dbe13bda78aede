"""The extensions. Tokens store plain values, and everything on a Doc is derived from them when asked for."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Token

BEATS = ("chant_stress", "chant_prob", "chant_rests", "syllable_beats", "syllable_texts")
BOUNDARIES = ("phrase_boundary", "phrase_boundary_prob")
LEVELS = ("stress_level", "syllable_levels", "syllable_texts")
CHANT = ("chant_bars", "chant_pickups", "chant_fits", "chant_alternatives")


def derive(name: str, doc: Doc) -> Any:
    from . import derived

    return getattr(derived, name)(doc)


def register() -> None:
    for name in {*BEATS, *BOUNDARIES, *LEVELS, "syllables_guessed", "chant_readings"}:
        Token.set_extension(name, default=None, force=True)
    Doc.set_extension("chant_comments", default=None, force=True)
    for name in (*CHANT, "prosodic_phrases"):
        Doc.set_extension(name, getter=partial(derive, name), force=True)
