"""A Piper network, cut in two where it decides how long each sound lasts. Needs the audio extra."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx.utils import Extractor

# The names that Piper's export gives to the tensors on each side of the cut.
ENCODED = ["/Ceil_output_0", "/enc_p/Split_output_0", "/enc_p/Split_output_1"]
FRAMED = ["/Add_output_0", "/Cast_2_output_0"]


class Network:
    def __init__(self, path: Path) -> None:
        whole = onnx.load(path, load_external_data=False)
        whole.graph.value_info.extend(
            onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, None])
            for name in ENCODED + FRAMED
        )
        parts = Extractor(whole)
        self._encoder = _session(parts.extract_model(["input", "input_lengths", "scales"], ENCODED))
        self._decoder = _session(parts.extract_model(FRAMED, ["output"]))

    def encode(self, ids: list[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each symbol's length in frames (symbols,), and its mean and spread (channels, symbols)."""
        inputs = {
            "input": np.array([ids], dtype=np.int64),
            "input_lengths": np.array([len(ids)], dtype=np.int64),
            "scales": np.array([0, 1, 0], dtype=np.float32),  # no chance in the lengths
        }
        frames, means, log_spreads = self._encoder.run(None, inputs)
        return frames[0, 0].astype(float), means[0], np.exp(log_spreads[0])

    def decode(self, latent: np.ndarray) -> np.ndarray:
        """(channels, frames) to samples."""
        mask = np.ones((1, 1, latent.shape[1]), dtype=np.float32)
        return self._decoder.run(None, dict(zip(FRAMED, (latent[None], mask))))[0].ravel()


def _session(network: onnx.ModelProto) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a server's requests run side by side instead
    return onnxruntime.InferenceSession(network.SerializeToString(), options, ["CPUExecutionProvider"])
