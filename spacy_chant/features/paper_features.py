"""The feature sets of the two papers."""

from ..crf import Columns, Sequences
from ..text.analysis import Analysis
from .context import NO_SENTENCE
from .feature_set import FeatureSet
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


def paper_features(name: str, reach: int) -> FeatureSet:
    words, lemmas, tags = (window(reach, column) + ngrams(column) for column in ("word", "lemma", "tag"))
    basic = [*window(reach, "word", "lemma", "tag"), "pause[-1]", "pause"]
    slashes = ["word", "tag", "slash", "from_phrase_end"]
    templates = {
        # Nagata et al., section 3
        "nagata": [*words, *lemmas, *tags, "word type previous_type", "lemma type previous_type"],
        "nagata_no_types": words + lemmas + tags,
        "nagata_words": words,
        "nagata_tags": tags,
        # Zhao et al., tables 1, 2 and 4
        "zhao_basic": basic,
        "zhao_improved": basic + window(reach, "pattern") + ngrams("word", "lemma", "tag", "pattern"),
        "zhao_phrase": slashes,
        "zhao_sentence": [*slashes, "from_sentence_end"],
    }
    return FeatureSet(paper_columns, templates[name])
