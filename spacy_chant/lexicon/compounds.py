"""Closed compounds, and known words with a prefix."""

from functools import cache

from .compiled import Dictionary
from .morphology import INFLECTIONS, suffixed
from .pronunciation import Pronunciation, joined, stress_of, written
from .wordlists import mapping


def prefixed(word: str, table: Dictionary) -> Pronunciation | None:
    """A prefix before a known word, which keeps the main stress."""
    key, prefixes = word.lower(), mapping("prefixes")
    if not key.startswith(prefix_spellings()):
        return None
    for length in range(min(len(key) - 4, 7), 1, -1):
        if key[:length] in prefixes and (stem := free_word(key[length:], table)):
            phones = prefixes[key[:length]]
            head_starts = table[key[:length]].starts if len(stress_of(phones)) > 1 else (0,)
            starts = [*head_starts, *(length + start for start in stem.starts)]
            return written(word, starts, stress_of(phones) + stem.stress, f"{phones} {stem.phones}", True)
    return None


@cache
def prefix_spellings() -> tuple[str, ...]:
    return tuple(mapping("prefixes"))


def free_word(key: str, table: Dictionary) -> Pronunciation | None:
    """A word that is fit to be part of another. One that inflects is seldom a name or a fragment."""
    found = table.get(key)
    if found is None:
        return suffixed(key, table, 1) if key.endswith(INFLECTIONS) else None
    inflects = key.endswith(("ed", "ing", "ly")) or key + "s" in table or key + "ly" in table
    return found if inflects or (key[-1] == "s" and key[:-1] in table) or key + "es" in table else None


def compound_parts(key: str, table: Dictionary) -> tuple[Pronunciation, Pronunciation] | None:
    """Two free words that make up `key`, each stressed on its first syllable."""
    cuts = [cut for cut in range(len(key) - 3, 2, -1) if key[:cut] in table]
    # The first word is seldom a plural: blood-shot, not bloods-hot.
    for cut in sorted(cuts, key=lambda cut: key[cut - 1] == "s"):
        if key[:cut] + "-" in table.false_parts or "-" + key[cut:] in table.false_parts:
            continue
        second = free_word(key[cut:], table)
        first = second and free_word(key[:cut], table)
        if first and second and first.stress[0] == second.stress[0] == "1":
            return first, second
    return None


def compound(word: str, table: Dictionary) -> Pronunciation | None:
    """Two known words written as one, with the main stress on the first."""
    parts = compound_parts(word.lower(), table)
    if parts is None:
        return None
    whole = joined(parts, (0, len("".join(parts[0].syllables))), main=0)
    return written(word, whole.starts, whole.stress, whole.phones, True)
