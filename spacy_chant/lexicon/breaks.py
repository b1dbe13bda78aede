"""Where a reader divides a written word, given the sounds of its letters."""

import re
from collections.abc import Collection, Sequence

SHORT_VOWELS = frozenset(vowel + stress for vowel in ("AE", "EH", "IH", "AH", "UH") for stress in "12")
ONSET = re.compile(r"(?:[bcfgkp]l|[bcdfgkpt]r|[cpt]hr?|shr?|tsch|sch|[gkwz]h|[^x])$")
S_ONSET = re.compile(r"(?:s[cpt]r?|spl|s[kq]|[st]w)$")
CODA_ONLY = ("ck", "x", "tch")
NEEDS_ONSET = re.compile(r"[aeiouy]s?$|i[aeou]|u[aeio]")
LAST_SILENT_VOWEL = re.compile(r"(.*?)[aeiouy]+([^aeiouy]*)$")


def syllable_starts(word: str, sounds: Sequence[str], morphemes: Collection[int] = ()) -> tuple[int, ...]:
    """sounds: the phones of each letter, with one vowel at most. morphemes: offsets where one starts."""
    nuclei = [index for index, sound in enumerate(sounds) if sound and not sound.replace(" ", "").isalpha()]
    starts = [0]
    for left, right in zip(nuclei, nuclei[1:]):
        given = [offset for offset in morphemes if left < offset <= right]
        starts.append(max(given) if given else syllable_break(word, sounds, left, right))
    return tuple(starts)


def syllable_break(word: str, sounds: Sequence[str], left: int, right: int) -> int:
    """The break between the vowels that the letters at `left` and `right` spell."""
    if word[right] in "'n":  # it-'ll, was-n't
        return right
    start, end = left + 1, right
    while start < end and not sounds[start] and word[start] in "aeiouyw":
        start += 1
    if word.startswith("gh", start, end) and not sounds[start]:
        start += 2
    while end > start and word[end - 1] in "aeiou":  # na-tion, lan-guage
        end -= 1
    cluster = word[start:end]
    if not cluster:
        return start
    if "'" in cluster:  # ev'-ry
        return start + cluster.rindex("'") + 1
    if len(cluster) > 1 and (silent := LAST_SILENT_VOWEL.match(cluster)):
        if silent[1] and silent[2] in ("r", ""):  # ev-ery, law-yer
            cluster = silent[1] if silent[2] else cluster
        else:  # late-ly
            return end - onset_length(silent[2], takes_s=True)

    is_weak = "0" in sounds[right]
    if cluster == "r" and is_weak and sounds[left].startswith("ER"):
        return start + 1
    onset = onset_length(cluster, takes_s=not is_weak or len(cluster) > 2)
    # A short stressed vowel holds on to a consonant (lem-on), unless that strands a last vowel (ba-na-na)
    # or splits an ending such as -tion.
    is_short = sounds[left] in SHORT_VOWELS or (word[left] == "o" and sounds[left] in ("AA1", "AA2"))
    if is_short and is_weak and onset == len(cluster) and not NEEDS_ONSET.match(word, start + onset):
        return start + (2 if cluster[1:2] == "h" else 1)
    if word[right] == "l" and not cluster.endswith(CODA_ONLY):  # ta-ble, lit-tle
        return end - 1
    return start + len(cluster) - onset


def onset_length(cluster: str, takes_s: bool) -> int:
    """How many of these consonant letters open the next syllable."""
    if cluster.endswith(CODA_ONLY):
        return 0
    if "ck" in cluster:
        cluster = cluster.rpartition("ck")[2]
    onset = (takes_s and S_ONSET.search(cluster)) or ONSET.search(cluster)
    return len(onset[0]) if onset else 0
