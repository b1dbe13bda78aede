"""The tone of each phrase, by a CRF over a sentence's phrases, and the reason for it."""

from typing import Any, NamedTuple

import numpy as np

from ..crf import CRF, Columns, Lattice, Sequences, value_id
from ..crf.adapt import DESCENT, adapt
from ..crf.train import train
from ..features import FeatureSet, tone_features
from ..features.questions import Asks, Tag
from ..marks.kinds import FALL, FALL_RISE, PHRASE_STRESS, RISE, TONE
from ..marks.marks import FREE, Marks
from ..text.analysis import Analysis
from .evidence import score_by

SETTINGS: dict[str, Any] = {"c1": 0.02, "c2": 0.5, "max_iterations": 150}
ADAPT: dict[str, Any] = DESCENT
_BUT = value_id("but")


class Phrased(NamedTuple):
    """The phrases of a batch."""

    nuclei: np.ndarray  # [phrases] words; the last, in a phrase that has none
    has_nucleus: np.ndarray
    sentences: Sequences  # of phrases
    columns: Columns
    ids: np.ndarray  # [templates, phrases]


def phrased(
    analysis: Analysis, levels: np.ndarray, boundary: np.ndarray, features: FeatureSet, crf: CRF | None
) -> Phrased:
    """levels, boundary: [words]. As written, a phrase may have two nuclei: the first then ends a phrase of its own."""
    is_nucleus = levels >= PHRASE_STRESS
    phrases = Sequences.from_lasts(boundary)
    phrases = Sequences.from_lasts(boundary | (is_nucleus & (phrases.count_after(is_nucleus) > 0)))
    nuclei = phrases.argmax(is_nucleus)
    sentences = Sequences.from_ids(analysis.sentences.owner.take(nuclei))
    columns = features.columns(analysis, phrases, nuclei)
    return Phrased(
        nuclei,
        is_nucleus.take(nuclei),
        sentences,
        columns,
        (crf or features).templates.ids(columns, sentences),
    )


def best_tones(crf: CRF, found: Phrased, pins: Marks) -> tuple[np.ndarray, dict[int, str]]:
    """[phrases] Tones, and by word the reasons for some of them."""
    emissions, pinned = crf.weights.score(found.ids), np.full(len(found.nuclei), FREE)
    allowed = emissions
    if TONE in pins:
        pinned = pins.by_word(TONE).take(found.nuclei)
        allowed = np.where(
            (pinned[:, None] == FREE) | (pinned[:, None] == TONE.values[1:]), emissions, -np.inf
        )
    tones = Lattice(allowed, found.sentences, crf.graph).viterbi() + FALL
    is_plain = (tones == FALL) & (found.columns["asks"] == 0) & (found.columns["tag"] < Tag.CHECKING)
    at = (~is_plain & (pinned == FREE) & found.has_nucleus).nonzero()[0]
    return tones, _reasons(crf, found, at, tones.take(at), emissions.take(at, 0)) if len(at) else {}


def _reasons(
    crf: CRF, found: Phrased, at: np.ndarray, tones: np.ndarray, emissions: np.ndarray
) -> dict[int, str]:
    """A construction is the reason where it is there, and its features hold the tone above the plain alternative."""
    asks, tag, quote, join, name, length = (
        found.columns[each].take(at) for each in ("asks", "tag", "quote", "join", "name", "length")
    )
    falls, rises, waits = tones == FALL, tones == RISE, tones == FALL_RISE
    before_but = found.columns["first"].take(at + 1, mode="clip") == _BUT
    groups = tone_features
    candidates = (
        ("real question", rises & (tag == Tag.CHECKING), groups.TAGS),
        ("asks for agreement", falls & (tag == Tag.AGREEING), groups.TAGS),
        ("choice", ~waits & (asks == Asks.CHOICE), groups.QUESTIONS),
        ("echo question", rises & (asks == Asks.ECHO), groups.QUESTIONS),
        ("yes/no question", rises & (asks == Asks.YES_NO), groups.QUESTIONS),
        ("wh-question", falls & (asks == Asks.WH), groups.QUESTIONS),
        ("follows the quotation", rises & (quote > 0), groups.QUOTATION),
        ("list", rises & (join > 0) & (asks != Asks.YES_NO), groups.LISTS),
        ("name", waits & name & (length == 1), groups.NAMES),
        ("contrast", waits & before_but, groups.CONTRAST),
        ("more to come", waits, groups.CONTINUATION),
    )
    rivals, reasons = np.where(falls, RISE, FALL), dict[int, str]()
    for reason, fits, templates in reversed(candidates):
        if len(some := fits.nonzero()[0]):
            part = score_by(crf.templates, crf.weights, templates, found.ids.take(at[some], 1))
            rows = np.arange(len(some))
            lead, own = (
                scores[rows, tones[some] - FALL] - scores[rows, rivals[some] - FALL]
                for scores in (emissions[some], part)
            )
            reasons |= dict.fromkeys(found.nuclei[at[some][2 * own > abs(lead)]].tolist(), reason)
    return reasons


def _labelled(found: Phrased, tones: np.ndarray) -> tuple[np.ndarray, np.ndarray, Sequences]:
    """The ids and labels of the sentences in which every phrase has a tone. tones: [words]."""
    gold = tones.take(found.nuclei) - FALL
    at, sentences = found.sentences.select((found.sentences.sum(gold < 0) == 0).nonzero()[0])
    return found.ids.take(at, 1), gold.take(at), sentences


def fit_tones(found: Phrased, tones: np.ndarray, features: FeatureSet, settings: dict[str, Any]) -> CRF:
    return train(TONE.names[1:], features.templates, *_labelled(found, tones), settings)


def adapt_tones(crf: CRF, found: Phrased, tones: np.ndarray, settings: dict[str, Any]) -> CRF:
    return adapt(crf, *_labelled(found, tones), **settings)
