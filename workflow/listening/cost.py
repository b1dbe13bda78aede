"""The time and memory of the whole command, on five minutes of one native reader."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.signal import resample_poly

from spacy_chant.listening.samples import RATE

from .clips import Clip

SECONDS = 300
# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


def long_reading(clips: list[Clip]) -> dict[str, float]:
    """As a phone would record it: 48 kHz, in stereo. Start-up and marking count too. Linux only."""
    own = [clip for clip in clips if clip.speaker == clips[0].speaker]
    own = own[: np.searchsorted(np.cumsum([len(clip.samples) for clip in own]), SECONDS * RATE) + 1]
    samples = resample_poly(np.concatenate([clip.samples for clip in own]), 3, 1)
    with TemporaryDirectory() as folder:
        text, sound = Path(folder, "text.txt"), Path(folder, "reading.wav")
        text.write_text(" ".join(clip.text for clip in own), encoding="utf-8")
        soundfile.write(sound, np.c_[samples, samples].clip(-1, 1), 3 * RATE)
        command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "spacy_chant", "listen", text, sound]
        printed = subprocess.check_output(list(map(str, command)), env=os.environ | {"OMP_NUM_THREADS": "1"})
    cpu, kilobytes = map(float, printed.split())
    seconds = len(samples) / (3 * RATE)
    return {
        "seconds": round(seconds),
        "times real time": round(seconds / cpu, 1),
        "MB": round(kilobytes * 1024e-6),
    }
