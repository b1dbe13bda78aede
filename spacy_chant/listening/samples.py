"""From a file or plain samples to one channel at the recogniser's rate."""

import io
import os
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from scipy.signal import resample_poly

from ..audio.recording import Recording
from ..errors import ChantError
from .refusal import Refusal

RATE = 16_000
RATES = range(8_000, 192_001)
MAX_MINUTES = 15
BLOCK = 20  # seconds read at a time, so that a long file is never held at its own rate


class _ForwardFile(soundfile.SoundFile):
    def seekable(self) -> bool:
        """Or it seeks after each block, which makes an MP3 click."""
        return False


def samples_of(recording: Any) -> np.ndarray:
    """Mono float32 at `RATE`, where 1 is full scale."""
    if isinstance(recording, str | os.PathLike | bytes):
        return _read(recording)
    if isinstance(recording, Recording):
        recording = recording.samples, recording.sample_rate
    if not (isinstance(recording, tuple) and len(recording) == 2):
        raise ChantError("A recording is a file's path or bytes, or a pair of samples and their sample rate.")
    samples, rate = np.asarray(recording[0]), recording[1]
    if samples.dtype.kind not in "fi" or samples.ndim not in (1, 2) or samples.shape[1:] > (8,):
        raise ChantError("Samples are floats or signed integers, with a column for each channel.")
    _check(len(samples), rate)
    full_scale = np.iinfo(samples.dtype).max if samples.dtype.name in ("int16", "int32") else 1
    return _converted(samples, int(rate)) / np.float32(full_scale)


def _read(source: str | os.PathLike | bytes) -> np.ndarray:
    try:
        stream = io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")  # noqa: SIM115
        with stream, _ForwardFile(stream) as file:
            _check(0, file.samplerate)
            blocks, length = [np.zeros(0, np.float32)], 0
            while len(block := file.read(BLOCK * file.samplerate, "float32")):
                length += len(block)  # a header's own count can't be trusted
                _check(length, file.samplerate)
                blocks.append(_converted(block, file.samplerate))
            return np.concatenate(blocks)
    except OSError as error:
        raise Refusal("unopened", {"cause": error.strerror}) from error
    except soundfile.SoundFileError as error:
        raise Refusal("damaged") from error


def _check(length: int, rate: Any) -> None:
    if not (isinstance(rate, Real) and rate in RATES):
        raise Refusal("sample_rate", {"rate": rate, "lowest": RATES[0], "highest": RATES[-1]})
    if length > MAX_MINUTES * 60 * float(rate):
        raise Refusal("too_long", {"minutes": MAX_MINUTES})


def _converted(samples: np.ndarray, rate: int) -> np.ndarray:
    if not samples.size:
        raise Refusal("silence")
    mono = samples.mean(axis=1, dtype=np.float32) if samples.ndim == 2 else np.asarray(samples, np.float32)
    if not np.isfinite(mono).all():
        raise Refusal("damaged")
    return resample_poly(mono, RATE, rate)
