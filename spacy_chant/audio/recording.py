"""What `say` gives back: the sound, and when each syllable and rest falls in it."""

import io
import wave
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal, TypedDict

import numpy as np

from ..errors import ChantError

SAMPLE_RATE = 22_050
PEAK = 0.98
MP3_COMPRESSION = 0.73  # 48 kbit/s

MomentKind = Literal["syllable", "rest", "lead_rest"]
Sound = tuple[float, np.ndarray]  # when it starts, in seconds, and its samples
SyllableTimes = dict[tuple[int, int], tuple[float, float]]  # (word, syllable index): start and end seconds


class Moment(TypedDict):
    kind: MomentKind  # a rest follows its word; a lead rest comes before the first word of a chant
    word: int  # the word's start offset in the text
    index: int  # which of the word's syllables, or of its rests
    start: float  # seconds
    end: float
    echo: bool  # the class says it, not the voice


@dataclass(frozen=True, eq=False)
class Recording:
    samples: np.ndarray  # mono float32, within -1 and 1
    timeline: list[Moment]  # in order, never overlapping
    beats: list[float]  # the second of every beat, count-in included; empty in the reading style
    sample_rate: int = SAMPLE_RATE

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.sample_rate

    @property
    def wav(self) -> bytes:
        """A whole 16-bit WAV file."""
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(self.sample_rate)
            file.writeframes(np.rint(self.samples * 32767).astype(np.int16).tobytes())
        return buffer.getvalue()

    @property
    def mp3(self) -> bytes:
        """A whole MP3 file. Its bit rate is constant, so that a browser seeks in it exactly."""
        if not find_spec("soundfile"):
            raise ChantError(
                'MP3 needs the audio extra: pip install "spacy-chant[audio]". WAV works without it.'
            )
        import soundfile

        buffer = io.BytesIO()
        settings = {"format": "MP3", "bitrate_mode": "CONSTANT", "compression_level": MP3_COMPRESSION}
        soundfile.write(buffer, self.samples, self.sample_rate, **settings)
        return buffer.getvalue()


def mix(sounds: Iterable[Sound], seconds: float) -> np.ndarray:
    track = np.zeros(round(seconds * SAMPLE_RATE), dtype=np.float32)
    for start, samples in sounds:
        first = round(start * SAMPLE_RATE)
        heard = samples[max(-first, 0) : len(track) - first]
        track[max(first, 0) :][: len(heard)] += heard
    track *= np.float32(PEAK / max(track.max(), -track.min(), PEAK))
    return track


def in_order(timeline: list[Moment]) -> list[Moment]:
    """Round to milliseconds, and end each moment by the time that the next one starts."""
    starts = np.maximum.accumulate([max(moment["start"], 0) for moment in timeline])
    ends = np.clip([moment["end"] for moment in timeline], starts, np.append(starts[1:], np.inf))
    return [
        {**moment, "start": start, "end": end}
        for moment, start, end in zip(timeline, starts.round(3).tolist(), ends.round(3).tolist())
    ]
