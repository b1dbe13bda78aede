"""The extensions. Tokens store plain values, and everything on a Doc is derived from them when asked for."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Token

BEATS = ("chant_stress", "chant_prob", "chant_rests", "syllable_beats", "syllable_texts")
BOUNDARIES = ("phrase_boundary", "phrase_boundary_prob")
LEVELS = ("stress_level", "syllable_levels", "syllable_texts")
CHANT = ("chant_bars", "chant_pickups", "chant_fits", "chant_alternatives")


def derive(name: str, doc: Doc) -> Any:
    from . import derived

    return getattr(derived, name)(doc)


values_of: Callable[[Doc], dict[Any, Any]] = attrgetter("user_data")
"""Where spaCy keeps extensions, under the key ("._.", name, token.idx, None)."""


def get_tuple(name: str, token: Token) -> tuple[Any, ...] | None:
    """Some of spaCy's formats give back a stored tuple as a list."""
    values = values_of(token.doc).get(("._.", name, token.idx, None))
    return None if values is None else tuple(values)


def set_tuple(name: str, token: Token, values: Any) -> None:
    values_of(token.doc)["._.", name, token.idx, None] = values


def register() -> None:
    for name in {*BEATS, *BOUNDARIES, *LEVELS, "syllables_guessed", "chant_readings"}:
        if name.startswith("syllable_"):
            Token.set_extension(
                name, getter=partial(get_tuple, name), setter=partial(set_tuple, name), force=True
            )
        else:
            Token.set_extension(name, default=None, force=True)
    Doc.set_extension("chant_comments", default=None, force=True)
    for name in (*CHANT, "prosodic_phrases"):
        Doc.set_extension(name, getter=partial(derive, name), force=True)
