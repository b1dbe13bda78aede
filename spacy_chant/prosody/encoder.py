"""A small transformer that scores each word for slashes and nuclei. Its runtime is loaded on first use."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..crf import store
from ..text.analysis import Analysis
from .encoder_input import Windows

OUTPUTS = ("slash", "any_slash", "nucleus", "slow_nucleus", "stress")
"""A slash at a natural pace, or at any; a nucleus at a natural pace, or at a slow one; the sentence stress."""
SLASH, ANY_SLASH, NUCLEUS, SLOW_NUCLEUS, STRESS = range(len(OUTPUTS))


class Encoder:
    def __init__(self, network: bytes, vocabulary: Sequence[str]) -> None:
        """network: in ONNX. vocabulary: the word pieces, in the order of their ids."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._windows = Windows(vocabulary)

    def log_odds(self, analysis: Analysis) -> np.ndarray:
        """[words, 5], in the order of OUTPUTS. The end of a sentence counts as a slash."""
        log_odds = np.zeros((analysis.size, len(OUTPUTS)), np.float32)
        # One window a call: activations are quantised over the whole input, so a batch would change results.
        for pieces, firsts, seen, scored in self._windows(analysis):
            (values,) = self._session.run(None, {"pieces": pieces, "firsts": firsts})
            log_odds[scored.start : scored.stop] = values[scored.start - seen.start :][: len(scored)]
        return log_odds

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Encoder":
        return cls(data["network"], data["vocabulary"])


def encoder_log_odds(analysis: Analysis) -> np.ndarray:
    return store.shipped("encoder", Encoder).log_odds(analysis)
