"""From the trained student to the file that the Encoder takes. Needs torch."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic

from spacy_chant.crf import store
from spacy_chant.files import write_whole

from .tuning import WordScorer


class OneWindow(torch.nn.Module):
    """The scorer with no batch, and so no padding or mask."""

    def __init__(self, scorer: WordScorer) -> None:
        super().__init__()
        self.scorer = scorer

    def forward(self, pieces: torch.Tensor, firsts: torch.Tensor) -> torch.Tensor:
        states = self.scorer.encoder.embeddings(pieces[None], torch.zeros_like(pieces[None]))
        for layer in self.scorer.encoder.encoder.layer:
            states = layer(states)
        words = states[0, firsts]
        return self.scorer.head(torch.cat([words[:-1], words[1:]], 1))


def export(scorer: WordScorer, vocabulary: Sequence[str], folder: Path) -> None:
    """Write encoder.bin: the network in int8, and its word pieces."""
    with tempfile.TemporaryDirectory() as scratch:
        whole, small = Path(scratch, "float.onnx"), Path(scratch, "int8.onnx")
        torch.onnx.export(
            OneWindow(scorer).eval(),
            (torch.arange(8), torch.arange(1, 8)),
            whole,
            input_names=["pieces", "firsts"],
            output_names=["log_odds"],
            dynamic_axes={"pieces": {0: "pieces"}, "firsts": {0: "firsts"}, "log_odds": {0: "words"}},
            opset_version=17,
            dynamo=False,
        )
        # Weights of seven bits can't overflow the sums of processors that lack VNNI.
        quantize_dynamic(whole, small, per_channel=True, reduce_range=True)
        content = store.dumps("encoder", {"network": small.read_bytes(), "vocabulary": list(vocabulary)})
    write_whole(folder / "encoder.bin", content, make_folders=True)
