"""How far two versions of a songs corpus agree."""

import re
from difflib import SequenceMatcher


def agreement(a: str, b: str) -> float:
    """The share of words with the same spelling, punctuation, beats and rests in both corpora.

    Verses are paired by the `song` and `verse` of their headers, and each counts its longer version's words,
    so a word or verse that either side lacks counts against the figure. Line breaks don't count.
    """
    first, second = _verses(a), _verses(b)
    same = total = 0
    for name in first.keys() | second.keys():
        ours, theirs = first.get(name, []), second.get(name, [])
        same += sum(run.size for run in SequenceMatcher(None, ours, theirs, False).get_matching_blocks())
        total += max(len(ours), len(theirs))
    return same / total if total else 1.0


def _verses(corpus: str) -> dict[tuple[str, ...], list[str]]:
    verses: dict[tuple[str, ...], list[str]] = {}
    name: tuple[str, ...] = ()
    for line in corpus.splitlines():
        if header := re.match(r"# song = (.*); verse = (\d+)", line):
            name = header.groups()
        elif not line.startswith("#"):
            verses.setdefault(name, []).extend(re.findall(r"\S+(?: \(clap\))*", line))
    return verses
