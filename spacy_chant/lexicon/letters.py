"""The letters of a batch of words, as the columns that the guesser's templates read."""

from collections.abc import Sequence

import numpy as np

from ..crf import Columns, Sequences

REACH = 6  # letters on each side of a site, and at each end of a word, that have a column
HASH_BASE = np.uint32(1_000_003)


def byte_flags(letters: str) -> np.ndarray:
    """[256] Which bytes are one of these letters."""
    return np.isin(np.arange(256), list(letters.encode()))


IS_VOWEL = byte_flags("aeiouy")


class Letters:
    """n letters of B lower-case words. A site is a letter that may be a syllable's nucleus."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.words = words = Sequences([len(key) for key in keys])
        gap = "\0" * REACH
        self.padded = np.frombuffer((gap + gap.join(keys) + gap).encode(), np.uint8)
        self.place = np.arange(words.size) + REACH * (words.owner + 1)  # [n] where each is in `padded`
        previous, self.codes, following = (self.padded[self.place + shift] for shift in (-1, 0, 1))
        is_vowel, after_vowel = IS_VOWEL[self.codes], IS_VOWEL[previous]
        self.opens_group = is_vowel & ~after_vowel  # [n] the first of a run of vowel letters

        before_vowel = IS_VOWEL[following]
        in_ble = (self.codes == ord("l")) & (previous != ord("l")) & (following == ord("e"))
        in_cre = (self.codes == ord("r")) & (previous != ord("r")) & (following == ord("e"))
        in_ism = (self.codes == ord("m")) & ~before_vowel
        is_syllabic = (in_ble | (in_cre & (words.after <= 2)) | in_ism) & ~after_vowel & (previous > 0)
        in_mc = (self.codes == ord("m")) & (following == ord("c")) & (previous == 0)
        self.is_site = is_vowel | is_syllabic | in_mc  # [n]
        self.is_site[words.starts[words.sum(self.is_site) == 0]] = True

    def site_columns(self) -> Columns:
        """At each site: the k letters after it (a), before it (b), and at its word's start and end."""
        words, sites = self.words, self.is_site.nonzero()[0]
        place, owner = self.place[sites], words.owner[sites]
        steps = np.arange(REACH)[:, None]
        windows = {  # each [REACH, sites]
            "a": self.padded[place + 1 + steps],
            "b": self.padded[place - 1 - steps],
            "start": self.padded[self.place[words.starts] + steps][:, owner],
            "end": self.padded[self.place[words.ends - 1] - steps][:, owner],
        }
        columns = {
            "letter": self.codes[sites],
            "groups_before": words.count_before(self.opens_group)[sites],
            "groups_after": words.count_after(self.opens_group)[sites],
            "after": words.after[sites],
            "before": words.before[sites],
        }
        windows["shape_a"] = IS_VOWEL[windows["a"]] + 2 * (windows["a"] == 0)
        windows["shape_b"] = IS_VOWEL[windows["b"]] + 2 * (windows["b"] == 0)
        for name, window in windows.items():
            string = np.zeros(len(sites), np.uint32)
            for length, codes in enumerate(window.astype(np.uint32), 1):
                string = columns[f"{name}{length}"] = string * HASH_BASE + codes
        return columns

    def sound_columns(self, states: np.ndarray) -> Columns:
        """At each letter: itself, and itself with its stress. states: [n] from 0 to 3."""
        return {"letter": self.codes, "stressed": self.codes + 256 * states}
