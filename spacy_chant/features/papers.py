"""The feature sets of the two papers."""

from ..crf import Columns, Sequences
from ..text.analysis import Analysis
from .context import NO_SENTENCE
from .registry import FeatureSet, feature_sets
from .words import of_previous, pauses, sentence_types


def paper_columns(analysis: Analysis, phrases: Sequences | None = None) -> Columns:
    sentences, types = analysis.sentences, sentence_types(analysis)
    columns = {
        "word": analysis.words["word"],
        "lemma": analysis.words["lemma"],
        "tag": analysis.tag,
        "pattern": analysis.words["pattern"],
        # Here a row is a word, so the punctuation that would be the next token is a column.
        "pause": pauses(analysis),
        "type": sentences.spread(types),
        "previous_type": sentences.spread(of_previous(types, sentences, analysis.stanzas.owner, NO_SENTENCE)),
    }
    if phrases is not None:
        columns["slash"] = phrases.after == 0
        columns["from_phrase_end"] = phrases.after
        columns["from_sentence_end"] = sentences.count_after(columns["slash"]) - ~columns["slash"]
    return columns


def window(reach: int, *names: str) -> list[str]:
    return [f"{name}[{shift}]" for name in names for shift in range(-reach, reach + 1)]


def ngrams(*names: str) -> list[str]:
    shapes = ("{0}[-1] {0}", "{0} {0}[1]", "{0}[-1] {0} {0}[1]")
    return [shape.format(name) for name in names for shape in shapes]


_WORDS = window(2, "word") + ngrams("word")
_TAGS = window(2, "tag") + ngrams("tag")
_LEMMAS = window(2, "lemma") + ngrams("lemma")
_BASIC = [*window(1, "word", "lemma", "tag"), "pause[-1]", "pause"]
_SLASHES = ["word", "tag", "slash", "from_phrase_end"]

for _name, _templates in {
    # Nagata et al., section 3
    "nagata": [*_WORDS, *_LEMMAS, *_TAGS, "word type previous_type", "lemma type previous_type"],
    "nagata_no_types": _WORDS + _LEMMAS + _TAGS,
    "nagata_words": _WORDS,
    "nagata_tags": _TAGS,
    # Zhao et al., tables 1, 2 and 4
    "zhao_basic": _BASIC,
    "zhao_improved": _BASIC + window(1, "pattern") + ngrams("word", "lemma", "tag", "pattern"),
    "zhao_phrase": _SLASHES,
    "zhao_sentence": [*_SLASHES, "from_sentence_end"],
}.items():
    feature_sets.register(_name, func=FeatureSet(paper_columns, _templates))
