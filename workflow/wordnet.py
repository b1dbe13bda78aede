"""Read WordNet's database files: which tags a word can have, its class, and the two-word entries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # and their numbers in sense keys
FAMILY_SIZE = 250
LISTED_NOUN, SOLID, NAME, PHRASAL_VERB = 1, 2, 4, 8


class WordUse(NamedTuple):
    """One way to read a word form."""

    uses: int
    tag: str
    lemma: str
    sense: int
    family: int


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.forms: dict[str, list[WordUse]] = defaultdict(list)
        self.pairs: dict[tuple[str, str], int] = defaultdict(int)
        counts: Counter[tuple[str, str]] = Counter()
        for key, _, count in _rows(folder / "cntlist.rev"):
            lemma, _, rest = key.partition("%")
            counts[lemma, rest[0]] += int(count)
        for part, numbers in PARTS.items():
            synsets = {row[0]: row for row in _rows(folder / f"data.{part}")}
            families = _families(synsets)
            irregular = defaultdict(list)
            for form, *lemmas in _rows(folder / f"{part}.exc"):
                irregular[lemmas[0]].append(form)
            for row in _rows(folder / f"index.{part}"):
                lemma, synset = row[0], synsets[row[-int(row[2])]]
                is_name = lemma not in synset[4 : 4 + 2 * int(synset[3], 16) : 2] and part == "noun"
                if len(words := re.split("[_-]", lemma)) == 2 and part in ("noun", "verb"):
                    kind = PHRASAL_VERB if part == "verb" else NAME if is_name else LISTED_NOUN
                    self.pairs[words[0], words[1]] |= kind
                if "_" not in lemma:
                    uses = sum(counts[lemma, number] for number in numbers)
                    for form, tag in _inflect(lemma, "name" if is_name else part, irregular[lemma]):
                        self.forms[form].append(
                            WordUse(uses, tag, lemma, int(synset[1]) + 1, families[synset[0]])
                        )
        nouns = {form for form, entries in self.forms.items() if any(entry.tag == "NN" for entry in entries)}
        for noun in nouns:
            for cut in range(3, len(noun) - 2):
                if noun[:cut] in self.forms and noun[cut:] in nouns:
                    self.pairs[noun[:cut], noun[cut:]] |= SOLID


def _rows(path: Path) -> Iterator[list[str]]:
    """A file's records, without the licence at its head or the glosses."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


def _families(synsets: dict[str, list[str]]) -> dict[str, int]:
    """For each synset, the offset of its nearest ancestor that has FAMILY_SIZE descendants, or else 0."""
    parents = {key: row[row.index("@") + 1] for key, row in synsets.items() if "@" in row}
    parents |= {key: row[row.index("@i") + 1] for key, row in synsets.items() if "@i" in row}
    lineages = {}
    for key in synsets:
        lineage = lineages[key] = [key]
        while lineage[-1] in parents and len(lineage) < 25:
            lineage.append(parents[lineage[-1]])
    sizes = Counter(ancestor for lineage in lineages.values() for ancestor in lineage)
    return {
        key: next((int(ancestor) for ancestor in lineage if sizes[ancestor] >= FAMILY_SIZE), 0)
        for key, lineage in lineages.items()
    }


def _inflect(lemma: str, part: str, irregular: list[str]) -> Iterator[tuple[str, str]]:
    yield lemma, {"name": "NNP", "noun": "NN", "verb": "VB", "adj": "JJ", "adv": "RB"}[part]
    if len(lemma) < 2:
        return
    soft = re.sub("(?<=[^aeiou])y$", "i", lemma)
    plural = soft + "es" if soft != lemma or re.search("(s|x|z|ch|sh|[dg]o)$", lemma) else lemma + "s"
    stem = soft.removesuffix("e")
    if part == "noun":
        yield from ((form, "NNS") for form in [re.sub("mans$", "men", plural), *irregular])
    elif part == "verb":
        for form in dict.fromkeys(
            [plural, stem + "ed", re.sub("(?<=.[^e])e$", "", lemma) + "ing", *irregular]
        ):
            yield form, "VBG" if form.endswith("ing") else "VBZ" if form.endswith("s") else "VBD"
    elif part == "adj":
        regular = [stem + "er", stem + "est"] if len(lemma) < 7 else []
        yield from ((form, "JJS" if form.endswith("st") else "JJR") for form in regular + irregular)
