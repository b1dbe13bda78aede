"""The analysis of a batch of Docs: its spoken words, with their tags and syllables, as arrays."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from spacy.tokens import Doc

from ..crf import Sequences
from ..lazy import lazy
from .annotations import all_tags, host_lemmas
from .growing import ranges
from .in_context import Respelling, other_pronunciations
from .items import SOUND
from .layout import Told
from .spoken_words import SpokenWords
from .tokens import Tokens, token_array

NOTHING_TOLD = Told()
FEW_WORDS = 200  # so few that tagging some of them costs as much as tagging all


def analyse(docs: Sequence[Doc]) -> "Analysis":
    """The analysis of the bare text. `marks.batch_of` also reads the Docs' pins and comments."""
    return Analysis(docs, Tokens(token_array(docs)))


class Analysis(SpokenWords):
    def __init__(
        self,
        docs: Sequence[Doc],
        tokens: Tokens,
        respellings: Sequence[Respelling] = (),
        told: Told = NOTHING_TOLD,
        tag_all: bool = False,
    ) -> None:
        """tag_all: a hint that every word's tag will be wanted. It changes no result."""
        super().__init__(docs, tokens, told)
        self.words["lemma"] = host_lemmas(self, docs)
        self.spellings: dict[int, str] = dict(each.on_word(self) for each in respellings)
        """How the user says some of the words."""
        with self.runs.lock:
            chosen = other_pronunciations(self, self.spellings, tag_all or self.size < FEW_WORDS)
        if chosen:
            changed, rows = np.array(list(chosen.items())).T
            self.row[changed] = rows
            for name, values in self.items.table.take(rows, SOUND).items():
                self.words[name][changed] = values

        self.syllables = Sequences.of(self.words["n_syllables"])
        """The syllables of each word."""
        sounds = self.items.syllables.take(ranges(self.words["first_syllable"], self.syllables.lengths))
        self.syllable_stress = sounds["stress"]
        self.syllable_start = self.syllables.spread(self.start) + sounds["offset"]

    def over_syllables(self, groups: Sequences) -> Sequences:
        """The same groups of words, as sequences of syllables."""
        return Sequences.of(groups.sum(self.syllables.lengths))

    @lazy
    def tag(self) -> np.ndarray:
        """Indices into TAGS."""
        return self.once(all_tags)

    @lazy
    def main_syllable(self) -> np.ndarray:
        """The syllable with each word's main stress."""
        return self.syllables.starts + self.words["main"]

    @lazy
    def written(self) -> np.ndarray:
        """Each word's tuple of written syllables."""
        return self.items.written.column("syllables").take(self.row)

    @lazy
    def syllable_texts(self) -> list[str]:
        return list(chain.from_iterable(self.written.tolist()))

    @lazy
    def line_syllables(self) -> Sequences:
        return self.over_syllables(self.lines)

    @lazy
    def stanza_syllables(self) -> Sequences:
        return self.over_syllables(self.stanzas)

    @lazy
    def stanza_lines(self) -> Sequences:
        """Stanzas, as sequences of lines."""
        return Sequences.from_ids(self.stanzas.owner.take(self.lines.starts))
