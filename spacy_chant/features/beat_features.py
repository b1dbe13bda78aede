"""The default features for beats, with a row for each syllable.

They use no capitals or tags in context, and punctuation only inside a line, where it parts the items of a list.
"""

import numpy as np

from ..crf import Columns
from ..text.analysis import Analysis
from ..text.repeats import line_parts
from ..text.sentences import following, preceding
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


def _part_columns(analysis: Analysis, weight: np.ndarray) -> Columns:
    """Where each syllable stands between punctuation marks, and whether its word is an item like its neighbours."""
    words, lines, parts = analysis.words, analysis.lines, analysis.once(line_parts)
    syllables = analysis.over_syllables(parts)
    is_lone = (words["kind"] == ord("9")) + 2 * (words["length"] == 1)  # a numeral or a letter
    is_repeat = (words["word"] == preceding(words["word"])) & (lines.before > 0)
    by_word = {
        "part": parts.spread(np.minimum(parts.lengths, 4)),
        "pause": (parts.after == 0) * (lines.after > 0) + 2 * ((parts.before == 0) & (lines.before > 0)),
        "item": is_lone + 4 * is_repeat + 8 * following(is_repeat),
        "words": lines.spread(np.minimum(lines.lengths, 6)),
    }
    return {
        **dict(zip(by_word, np.array(list(by_word.values())).take(analysis.syllables.owner, 1))),
        "rivals": np.minimum(syllables.spread(syllables.sum(weight >= MEDIUM)), 4),
        "part_after": np.minimum(syllables.after, 3),
    }


def beat_columns(analysis: Analysis) -> Columns:
    syllables, lines = analysis.syllables, analysis.line_syllables
    stanzas, weight = analysis.stanza_syllables, analysis.once(syllable_weights)
    is_part = syllables.spread(syllables.lengths > 1)
    stress = (analysis.syllable_stress + 1) * is_part  # 0 in a one-syllable word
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
        **_part_columns(analysis, weight),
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
    "part pause weight",
    "rivals part_after weight",
    "item part weight",
    "item[-1] item item[1] weight",
    "word pause",
    "words weight strongs",
)

BEATS = FeatureSet(beat_columns, TEMPLATES, "syllable")
