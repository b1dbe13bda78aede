"""The default features for beats, with a row for each syllable.

They use neither capitals nor punctuation nor tags, so a chant gets the same beats however it is typed.
"""

import numpy as np

from ..crf import Columns
from ..text.analysis import Analysis
from ..text.tagger import TAG
from .registry import FeatureSet, feature_sets
from .words import AUXILIARY, COARSE, coarse_tags, last_same, pauses, within

WEAK, LIGHT, MEDIUM, STRONG = range(4)
_USUAL = np.append(TAG["NN"], COARSE)  # an unknown word is likely a noun
_WEIGHT = np.full(AUXILIARY + 1, LIGHT)
_WEIGHT[: TAG["WRB"] + 1] = MEDIUM
_WEIGHT[[TAG["NN"], TAG["JJ"], TAG["VB"], TAG["VBN"], TAG["VBG"], TAG["CD"]]] = STRONG
_WEIGHT[[TAG["PRP$"], TAG["TO"], TAG["CC"], TAG["DT"]]] = WEAK


def syllable_weights(analysis: Analysis) -> tuple[np.ndarray, np.ndarray]:
    """[syllables] How strongly each draws a beat, WEAK to STRONG; and its word's usual class of tag."""
    syllables = analysis.syllables
    usual = syllables.spread(
        np.where(within(analysis, "auxiliary"), AUXILIARY, _USUAL.take(analysis.words["usual"]))
    )
    is_part = syllables.spread(syllables.lengths > 1)
    return np.where(
        is_part, np.take([WEAK, STRONG, LIGHT], analysis.syllable_stress), _WEIGHT.take(usual)
    ), usual


def beat_columns(analysis: Analysis) -> Columns:
    syllables, words = analysis.syllables, analysis.words
    lines, stanzas = analysis.line_syllables, analysis.over_syllables(analysis.stanzas)
    weight, usual = analysis.once(syllable_weights)
    stress = np.where(syllables.spread(syllables.lengths > 1), analysis.syllable_stress + 1, 0)
    strong = weight == STRONG
    place = np.arange(syllables.size)
    since = np.minimum(
        place - np.maximum.accumulate(np.append(-9, np.where(strong, place, -9)[:-1])), lines.before + 1
    )
    until = np.minimum(
        np.minimum.accumulate(np.append(np.where(strong, place, 1 << 30)[1:], 1 << 30)[::-1])[::-1] - place,
        lines.after + 1,
    )
    n_lines = stanzas.sum(lines.after == 0)
    triple = stanzas.sum(strong & (since == 3) & (since <= lines.before)) + 0.5
    duple = stanzas.sum(strong & ((since == 2) | (since == 4)) & (since <= lines.before)) + 0.5
    previous = last_same(words["host"], analysis.stanzas.owner)
    return {
        "bias": np.zeros(syllables.size, np.intp),
        "weight": weight,
        "stress": stress,
        "kind": np.where(stress > 1, stress + 100 * (weight > 9), stress)
        + 4 * np.where(stress % 2 == 0, usual + 1, 0),
        "ctag": stress + 4 * np.where(stress % 2 == 0, syllables.spread(coarse_tags(analysis)) + 1, 0),
        "syllable": np.where(stress > 0, stress, syllables.spread(words["word"])),
        "word": syllables.spread(words["word"]) + syllables.before,
        "pattern": syllables.spread(words["pattern"]) + syllables.before,
        "before": np.minimum(lines.before, 5),
        "after": np.minimum(lines.after, 7),
        "length": lines.spread(np.minimum(lines.lengths, 14)),
        "since": np.minimum(since, 5) * np.where(since > lines.before, -1, 1),
        "until": np.minimum(until, 5) * np.where(until > lines.after, -1, 1),
        "strongs": lines.spread(np.minimum(lines.sum(strong), 6)),
        "strongs_before": np.minimum(lines.count_before(strong), 5),
        "mean_length": stanzas.spread(np.minimum(stanzas.lengths // n_lines, 12)),
        "feel": stanzas.spread((5 * triple / (triple + duple)).astype(np.intp)),
        "pause": syllables.spread(pauses(analysis) > 0) & (syllables.after == 0) & (lines.after > 0),
        "given": syllables.spread(
            np.where(previous < 0, 0, 1 + (analysis.lines.owner == analysis.lines.owner[previous]))
        ),
        "frequency": syllables.spread(words["frequency"]),
    }


TEMPLATES = (
    "bias",
    "word",
    "kind",
    "pattern",
    "syllable[-1] weight",
    "weight syllable[1]",
    "syllable[-1] syllable",
    "syllable syllable[1]",
    "syllable weight[1] weight[2]",
    "weight[-1] syllable weight[1]",
    "kind[-1] kind",
    "kind kind[1]",
    "weight[-1] kind weight[1]",
    "weight[-2] weight[-1] weight weight[1] weight[2]",
    "weight weight[1] weight[2] weight[3]",
    "stress[-1] stress stress[1]",
    "before weight",
    "after weight",
    "after syllable",
    "before syllable",
    "before length",
    "after length",
    "since until weight",
    "until weight before",
    "strongs weight",
    "strongs length",
    "mean_length weight",
    "mean_length length",
    "feel weight",
    "feel until before",
    "given weight",
    "frequency weight",
)

feature_sets.register("beats", func=FeatureSet(beat_columns, TEMPLATES, "syllable"))
