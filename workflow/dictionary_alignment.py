"""Share a word's phones out among its letters."""

from functools import cache

from spacy_chant.lexicon.pronunciation import NO_DIGITS
from spacy_chant.lexicon.wordlists import rows

USUAL, RARE, UNLISTED = 1.0, 3.0, 9.0
LATE = 0.001  # of two letters that could spell a phone, the first does
MOST_COST_A_LETTER = 3.5


@cache
def spellings() -> dict[str, dict[tuple[str, ...], float]]:
    """For each letter, the cost of each run of phones that it can spell."""
    return {
        letter: {
            () if chunk == "-" else tuple(chunk.split("_")): cost
            for cost, chunks in ((RARE, rare), (USUAL, usual))
            for chunk in chunks.split()
        }
        for letter, usual, rare in rows("graphemes")
    }


def align(word: str, phones: str) -> list[str] | None:
    """The phones of each letter, by the cheapest alignment; None if there is none."""
    stressed, bare = phones.split(), tuple(phones.translate(NO_DIGITS).split())
    # For each count of phones used so far: the cost, and the count after each letter.
    paths: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (0,))}
    for position, letter in enumerate(word):
        costs = spellings()[letter]
        extended: dict[int, tuple[float, tuple[int, ...]]] = {}
        limit = min(cost for cost, _ in paths.values()) + UNLISTED
        for used, (so_far, path) in paths.items():
            if so_far > limit:
                continue
            for end in range(used, min(used + 3, len(bare)) + 1):
                cost = costs.get(bare[used:end], UNLISTED if end - used <= 1 else None)
                if cost is not None:
                    cost += so_far + LATE * position * (end - used)
                    if end not in extended or cost < extended[end][0]:
                        extended[end] = (cost, (*path, end))
        paths = extended
    if len(bare) not in paths or paths[len(bare)][0] > MOST_COST_A_LETTER * len(word) + UNLISTED:
        return None
    bounds = paths[len(bare)][1]
    return [" ".join(stressed[start:end]) for start, end in zip(bounds, bounds[1:])]
