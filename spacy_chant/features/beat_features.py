"""The default features for beats, with a row for each syllable.

They use no capitals, punctuation or tags in context, so a chant gets the same beats however it is typed.
"""

import numpy as np

from ..crf import Columns
from ..text.analysis import Analysis
from ..text.tagger import TAG
from .feature_set import FeatureSet
from .words import AUXILIARY, COARSE, within

WEAK, LIGHT, MEDIUM, STRONG = range(4)
_USUAL = np.append(TAG["NN"], COARSE)  # an unknown word is likely a noun
_BY_TAG = np.full(AUXILIARY + 1, LIGHT)
_BY_TAG[: TAG["WRB"] + 1] = MEDIUM
_BY_TAG[[TAG["NN"], TAG["JJ"], TAG["VB"], TAG["VBN"], TAG["VBG"], TAG["CD"]]] = STRONG
_BY_TAG[[TAG["PRP$"], TAG["TO"], TAG["CC"], TAG["DT"]]] = WEAK
_BY_STRESS = np.array([WEAK, STRONG, LIGHT])


def usual_tags(analysis: Analysis) -> np.ndarray:
    """[syllables] The class of the commonest tag of each one's word."""
    usual = np.where(within(analysis, "auxiliary"), AUXILIARY, _USUAL.take(analysis.words["usual"]))
    return analysis.syllables.spread(usual)


def syllable_weights(analysis: Analysis) -> np.ndarray:
    """[syllables] How strongly each draws a beat, from WEAK to STRONG."""
    is_part = analysis.syllables.spread(analysis.syllables.lengths > 1)
    return np.where(
        is_part, _BY_STRESS.take(analysis.syllable_stress), _BY_TAG.take(analysis.once(usual_tags))
    )


def _votes(weight: np.ndarray, places: dict[str, np.ndarray]) -> Columns:
    """For each kind of place: from 1 to 7, how heavy the other syllables in the same one are; 0 if there are none."""
    heaviness, kinds = 2 * weight - STRONG, places.values()
    others = np.array([np.bincount(place).take(place) for place in kinds]) - 1
    total = np.array([np.bincount(place, heaviness).take(place) for place in kinds]) - heaviness
    return dict(zip(places, (0.8 * total / (others + 0.5) + 4.5).astype(np.intp) * (others > 0)))


def beat_columns(analysis: Analysis) -> Columns:
    syllables, lines = analysis.syllables, analysis.line_syllables
    stanzas, weight = analysis.stanza_syllables, analysis.once(syllable_weights)
    stress = (analysis.syllable_stress + 1) * syllables.spread(
        syllables.lengths > 1
    )  # 0 in a one-syllable word
    word, strong = syllables.spread(analysis.words["word"]), weight == STRONG
    since = lines.since(strong)
    gaps = since * strong
    triple, duple = stanzas.sum(gaps == 3) + 0.5, stanzas.sum((gaps == 2) | (gaps == 4)) + 0.5
    # Parallel lines share a rhythm, and within a line the beats tend to fall on a grid of two or three.
    places = {
        "from_start": stanzas.owner * 20 + np.minimum(lines.before, 19),
        "from_end": stanzas.owner * 20 + np.minimum(lines.after, 19),
        "twos": lines.owner * 2 + (lines.after & 1),
        "threes": lines.owner * 3 + lines.after % 3,
    }
    return {
        "weight": weight,
        "stress": stress,
        "kind": stress + 4 * (analysis.once(usual_tags) + 1) * (stress & 1 == 0),
        "syllable": np.where(stress, stress, word),
        "word": word + syllables.before,
        "pattern": syllables.spread(analysis.words["pattern"]) + syllables.before,
        "before": np.minimum(lines.before, 5),
        "after": np.minimum(lines.after, 7),
        "length": lines.spread(np.minimum(lines.lengths, 14)),
        "since": np.minimum(since, 5),
        "until": np.minimum(lines.until(strong), 5),
        "strongs": lines.spread(np.minimum(lines.sum(strong), 6)),
        "mean_length": stanzas.spread(np.minimum(stanzas.lengths // stanzas.sum(lines.after == 0), 12)),
        **_votes(weight, places),
        "feel": stanzas.spread((5 * triple / (triple + duple)).astype(np.intp)),
    }


TEMPLATES = (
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
    "weight[-2] weight[-1] weight weight[1] weight[2]",
    "weight weight[1] weight[2] weight[3]",
    "after weight",
    "after syllable",
    "before syllable",
    "before length",
    "after length",
    "since until weight",
    "until weight before",
    "strongs weight",
    "mean_length weight",
    "feel weight",
    "from_start weight",
    "from_end weight",
    "twos feel",
    "threes feel",
)

BEATS = FeatureSet(beat_columns, TEMPLATES, "syllable")
