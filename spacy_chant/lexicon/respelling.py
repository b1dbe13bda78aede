"""Other spellings of known words: British, elided and stretched ones, and noises with no vowel."""

import re
from functools import cache
from itertools import product

from .compiled import Dictionary
from .compounds import compound, prefixed
from .morphology import suffixed
from .pronunciation import Pronunciation, stress_of, written
from .wordlists import mapping, rows

STRETCH = re.compile(r"([a-z])\1{2,}")
REPEAT = re.compile(r"([a-z])\1+")
MOST_STRETCHES = 4  # each doubles the spellings to try


@cache
def british_rules() -> tuple[re.Pattern[str], list[str]]:
    """One pattern with a group for each rule, and each rule's American spelling."""
    rules = rows("british")
    return re.compile("|".join(f"({pattern})" for pattern, _ in rules)), [american for _, american in rules]


def known(word: str, table: Dictionary) -> Pronunciation | None:
    return table.get(word) or suffixed(word, table)


def british(word: str, table: Dictionary) -> Pronunciation | None:
    key = word.lower()
    pattern, replacements = british_rules()
    for match in pattern.finditer(key):
        american = replacements[(match.lastindex or 1) - 1]
        if found := known(key[: match.start()] + american + key[match.end() :], table):
            growth = len(match[0]) - len(american)
            starts = [start + growth if start > match.start() else start for start in found.starts]
            return written(word, starts, found.stress, found.phones, found.guessed)
    return None


def stretched(word: str, table: Dictionary) -> Pronunciation | None:
    """sooo, yesss, goooood: each long run of a letter stands for one or two of it."""
    key = word.lower()
    runs = [run.span() for run in STRETCH.finditer(key)]
    if not 0 < len(runs) <= MOST_STRETCHES:
        return None
    # A word's last letter is seldom double, and its inner vowels often are: sooo is so, goood is good.
    choices = [(1, 2) if end == len(key) or key[start] not in "eo" else (2, 1) for start, end in runs]
    for lengths in product(*choices):
        dropped = {at for (start, end), length in zip(runs, lengths) for at in range(start + length, end)}
        kept = [at for at in range(len(key)) if at not in dropped]
        if found := known("".join(key[at] for at in kept), table):
            return written(word, [kept[start] for start in found.starts], found.stress, found.phones)
    return None


def noise(word: str) -> Pronunciation | None:
    """shhh, hmm, brrr, zzz: one syllable, however long."""
    key = word.lower()
    phones = mapping("noises").get(REPEAT.sub(r"\1", key))
    return Pronunciation((word,), (0,), "1", phones, False) if phones and len(key) > 1 else None


def elided(word: str, table: Dictionary) -> Pronunciation | None:
    """A known word with an apostrophe for a sound that is left out: walkin', heav'n, wand'ring, 'neath."""
    key = word.lower()
    if key.endswith("in'"):
        full = key[:-1] + "g"
        found = known(full, table) or prefixed(full, table) or compound(full, table)
        if found and found.phones.endswith("NG"):
            return written(word, found.starts, found.stress, found.phones[:-1], found.guessed)
    at = key.find("'")
    if at == 0:
        for lost in ("a", "be", "e", "h"):
            if key[1:] not in table and (found := table.get(lost + key[1:])):
                return without_opening(word, found, lost)
    elif 1 < at < len(key) - 1:
        for vowel in "eioua":
            if found := known(key[:at] + vowel + key[at + 1 :], table):
                return without_vowel(word, found, at)
    return None


def without_opening(word: str, full: Pronunciation, lost: str) -> Pronunciation | None:
    if lost == "h":
        return written(word, full.starts, full.stress, full.phones.removeprefix("HH "))
    if full.stress[0] != "0":
        return None
    starts = [0, *(start + 1 - len(lost) for start in full.starts[2:])]
    return written(word, starts, full.stress[1:], full.phones.partition("0 ")[2])


def without_vowel(word: str, full: Pronunciation, at: int) -> Pronunciation:
    """Drop the weak syllable whose only vowel letter was at `at`, if it is said at all."""
    syllable = sum(start <= at for start in full.starts) - 1
    vowel_letters = sum(letter in "aeiouy" for letter in full.syllables[syllable])
    if full.stress[syllable] != "0" or vowel_letters > 1 + (word[at - 1] in "wy") or syllable == 0:
        return written(word, full.starts, full.stress, full.phones, full.guessed)
    phones = full.phones.split()
    vowel = [index for index, phone in enumerate(phones) if phone[-1].isdigit()][syllable]
    phones[vowel : vowel + 1] = ["R"] if phones[vowel] == "ER0" else []
    starts = [start for index, start in enumerate(full.starts) if index != syllable]
    if syllable < len(starts):
        starts[syllable] = at + 1
    return written(word, starts, stress_of(" ".join(phones)), " ".join(phones), full.guessed)
