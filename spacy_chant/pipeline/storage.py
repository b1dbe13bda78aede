"""Move marks between arrays and the extensions of tokens."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..text.analysis import Analysis
from ..text.levels import UNSTRESSED
from ..text.spoken_tokens import SpokenTokens
from .columns import fetch, has, store, store_at
from .extensions import values_of

DECIMALS = 3


class Beats(NamedTuple):
    beat: np.ndarray  # [syllables] bool
    rests: np.ndarray  # [words]
    probability: np.ndarray  # [spoken tokens] of a beat


class Boundaries(NamedTuple):
    boundary: np.ndarray  # [words] bool
    probability: np.ndarray  # [words]


@cache
def _shared_probabilities() -> np.ndarray:
    return (np.arange(10**DECIMALS + 1) / 10**DECIMALS).astype(object)


def _rounded(probabilities: np.ndarray) -> list[float]:
    return (
        _shared_probabilities()
        .take((probabilities * 10**DECIMALS + 0.5).astype(np.intp), mode="clip")
        .tolist()
    )


def _fetch_numbers(docs: Sequence[Doc], analysis: Analysis, name: str) -> np.ndarray:
    return np.nan_to_num(np.array(fetch(docs, analysis, name), float))


def _fetch_syllables(
    docs: Sequence[Doc], analysis: Analysis, name: str, summary: str, least: int
) -> np.ndarray:
    """[syllables] An extension's values. Where a token's `summary` was set by hand to differ, that wins."""
    spoken = analysis.once(SpokenTokens)
    rows, counts = fetch(docs, analysis, name), spoken.n_syllables.tolist()
    fitting = (row if row and len(row) == count else (least,) * count for row, count in zip(rows, counts))
    values = np.fromiter(chain.from_iterable(fitting), np.intp, analysis.syllables.size)
    wanted = np.maximum(_fetch_numbers(docs, analysis, summary), least).astype(np.intp)
    differs = (spoken.highest(values, least) != wanted).take(spoken.of_syllable)
    by_hand = np.where(analysis.syllable_stress == 1, wanted.take(spoken.of_syllable), least)
    return np.where(differs, by_hand, values)


def _syllable_columns(docs: Sequence[Doc], analysis: Analysis) -> dict[str, Any]:
    """The written syllables, unless an earlier component has stored them. Also flags the guessed ones."""
    if not analysis.pins and has(docs, analysis, "syllable_texts").all():
        return {}
    respelt = [analysis.pinned_word(pin) for pin in analysis.pins if pin.kind == "say"]
    if words := [*analysis.words["guessed"].nonzero()[0].tolist(), *respelt]:
        store_at(
            docs,
            analysis,
            "syllables_guessed",
            np.array(words),
            (analysis.words["guessed"][words] > 0).tolist(),
        )
    return {"syllable_texts": analysis.once(SpokenTokens).texts(analysis)}


def write_beats(docs: Sequence[Doc], analysis: Analysis, beats: Beats) -> None:
    spoken = analysis.once(SpokenTokens)
    store(
        docs,
        analysis,
        chant_stress=spoken.highest(beats.beat, False).tolist(),
        syllable_beats=spoken.tuples(beats.beat, (False, True)),
        chant_rests=spoken.summed(beats.rests).tolist(),
        chant_prob=_rounded(beats.probability),
        **_syllable_columns(docs, analysis),
    )


def rewrite_beats(docs: Sequence[Doc], analysis: Analysis, beats: Beats, old: Beats) -> None:
    """`write_beats` for Docs that hold `old`, which differs in few places."""
    spoken = analysis.once(SpokenTokens)
    store(docs, analysis, chant_prob=_rounded(beats.probability))
    rests = spoken.summed(beats.rests)
    changed = (spoken.highest(beats.beat != old.beat, False) | (rests != spoken.summed(old.rests))).nonzero()[
        0
    ]
    firsts, flags = spoken.first_syllable.take(changed), beats.beat.tolist()
    places = analysis.tokens.docs.owner.take(spoken.token.take(changed)), spoken.idx.take(changed)
    columns = (*places, firsts, firsts + spoken.n_syllables.take(changed), rests.take(changed))
    for doc, idx, first, end, count in zip(*(column.tolist() for column in columns)):
        data, own = values_of(docs[doc]), tuple(flags[first:end])
        data["._.", "syllable_beats", idx, None] = own
        data["._.", "chant_stress", idx, None] = any(own)
        data["._.", "chant_rests", idx, None] = count


def read_beats(docs: Sequence[Doc], analysis: Analysis) -> Beats:
    spoken, typed = analysis.once(SpokenTokens), analysis.typed_rests[0]
    added = _fetch_numbers(docs, analysis, "chant_rests").astype(np.intp) - spoken.summed(typed)
    return Beats(
        _fetch_syllables(docs, analysis, "syllable_beats", "chant_stress", 0) > 0,
        typed + spoken.from_last(np.maximum(added, 0)),
        _fetch_numbers(docs, analysis, "chant_prob"),
    )


def write_boundaries(docs: Sequence[Doc], analysis: Analysis, boundaries: Boundaries) -> None:
    spoken = analysis.once(SpokenTokens)
    store(
        docs,
        analysis,
        phrase_boundary=spoken.on_last(boundaries.boundary).tolist(),
        phrase_boundary_prob=_rounded(spoken.on_last(boundaries.probability)),
    )


def read_boundary(docs: Sequence[Doc], analysis: Analysis) -> np.ndarray:
    """[words] Whether a phrase ends after each word."""
    boundary = analysis.once(SpokenTokens).from_last(np.array(fetch(docs, analysis, "phrase_boundary"), bool))
    boundary[analysis.sentences.lasts] = True
    return boundary


def read_boundaries(docs: Sequence[Doc], analysis: Analysis) -> Boundaries:
    probability = analysis.once(SpokenTokens).from_last(
        _fetch_numbers(docs, analysis, "phrase_boundary_prob")
    )
    return Boundaries(read_boundary(docs, analysis), probability)


def write_levels(docs: Sequence[Doc], analysis: Analysis, levels: np.ndarray) -> None:
    """levels: [syllables]."""
    spoken = analysis.once(SpokenTokens)
    store(
        docs,
        analysis,
        stress_level=spoken.highest(levels, UNSTRESSED).tolist(),
        syllable_levels=spoken.tuples(levels - 1, (1, 2, 3, 4)),
        **_syllable_columns(docs, analysis),
    )


def read_levels(docs: Sequence[Doc], analysis: Analysis) -> np.ndarray:
    return _fetch_syllables(docs, analysis, "syllable_levels", "stress_level", UNSTRESSED)
