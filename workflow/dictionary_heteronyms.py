"""Expand the list of heteronyms to their inflections, and to Penn tags."""

from collections.abc import Collection, Iterator

from spacy_chant.lexicon.morphology import ending_phones
from spacy_chant.lexicon.wordlists import rows

TAGS = {
    "n": {"": ["NN", "NNP"], "s": ["NNS", "NNPS"]},
    "N": {"": ["NN", "NNP"]},
    "v": {"": ["VB", "VBP", "VBD", "VBN"], "s": ["VBZ"], "ed": ["VBD"], "ing": ["VBG"]},
    "j": {"": ["JJ"]},
    "r": {"": ["RB"]},
}

Readings = dict[str, list[str]]
"""The tags for each string of phones. The first is the default."""


def heteronym_readings(known: Collection[str]) -> dict[str, Readings]:
    """The readings of each form. Forms in -ed and -ing, which may be irregular, are made only if `known`."""
    forms: dict[str, Readings] = {}
    for word, *columns in rows("heteronyms"):
        pairs = list(zip(columns[::2], columns[1::2]))
        if columns[0][:2].isupper() and len(columns[0]) > 1:
            forms[word] = {phones: tags.split() for tags, phones in pairs}
            continue
        for classes, phones in pairs:
            for ending, tags in (item for name in classes for item in TAGS[name].items()):
                said = f"{phones} {ending_phones(ending, phones)}" if ending else phones
                for form in inflections(word, ending, known):
                    forms.setdefault(form, {}).setdefault(said, []).extend(tags)
    return forms


def inflections(word: str, ending: str, known: Collection[str]) -> Iterator[str]:
    takes_i = word.endswith("y") and word[-2] not in "aeiou" and ending in ("s", "ed")
    stem = word[:-1] + "i" if takes_i else word
    if ending in ("ed", "ing"):
        spellings = (stem.removesuffix("e") + ending, stem + stem[-1] + ending)
        yield from (spelling for spelling in spellings if spelling in known)
    else:
        yield stem + ("es" if ending and stem.endswith(("s", "x", "ch", "sh", "i")) else ending)
