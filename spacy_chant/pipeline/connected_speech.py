"""connected_speech: each word's sounds as it is said here, and its link to the next."""

import numpy as np

from ..lexicon.ipa import to_ipa
from ..marks.batch import Batch
from ..marks.extensions import IPA, LINKED
from ..marks.from_doc import read_values, strongest_syllables
from ..marks.kinds import BOUNDARY, PHRASE_STRESS
from ..marks.to_doc import write_columns
from ..prosody.connected import connected_speech
from ..text.spoken_tokens import spoken_tokens
from .stage import Stage


class ConnectedSpeech(Stage):
    factory, style = "connected_speech", "reading"

    def annotate(self, batch: Batch) -> None:
        """A word's sounds go on its first token, and its link on its last."""
        analysis, spoken = batch.analysis, batch.analysis.once(spoken_tokens)
        said, linked = connected_speech(
            analysis, strongest_syllables(batch)[0] >= PHRASE_STRESS, read_values(batch, BOUNDARY)
        )
        words, first = list(map(to_ipa, said.tolist())), spoken.of_syllable.take(analysis.syllables.starts)
        sounds, links = np.full(spoken.size, "", object), np.zeros(spoken.size, bool)
        sounds[first] = words
        for token in np.unique(first[1:][first[1:] == first[:-1]]).tolist():  # it holds several words
            sounds[token] = " ".join(
                filter(None, words[first.searchsorted(token) : first.searchsorted(token, "right")])
            )
        links[spoken.last_of_word[linked & ~analysis.shares_token]] = True
        write_columns(batch, {IPA: sounds.tolist(), LINKED: links.tolist()})
