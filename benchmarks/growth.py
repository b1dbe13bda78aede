"""How time and memory grow with the input."""

import re
import resource
from collections import deque
from functools import partial
from pathlib import Path

from texts import passages, up_to
from timing import megabytes, seconds

import spacy_chant

STREAM_BATCH = 5_000


def measure(prose: list[str]) -> list[tuple[str, str]]:
    nlp = spacy_chant.load(encoder=False)
    shapes = {
        "Prose": lambda size: "\n\n".join(up_to(prose, size)),
        "One stanza": lambda size: "\n".join(up_to(passages("chants"), size)),
        "One sentence, no punctuation": lambda size: re.sub(
            "[^a-z ]", "", " ".join(up_to(prose, size)).lower()
        ),
        "One word": lambda size: "la" * 3 * size,
    }
    rows = []
    for label, make in shapes.items():
        texts = make(10_000), make(100_000)
        short, long = (min(seconds(partial(nlp, nlp.make_doc(text))) for _ in range(3)) for text in texts)
        little, much = (megabytes(partial(nlp, nlp.make_doc(text))) for text in texts)
        rows.append(
            (f"{label}, ten times as long", f"{long / short:.1f}× the time, {much / little:.1f}× the memory")
        )
    return rows


def stream(n_streamed: int) -> tuple[str, str]:
    """Run this first: memory that the process has held before would hide any growth."""
    nlp, peaks = spacy_chant.load(encoder=False), []
    for start in range(0, n_streamed, STREAM_BATCH):
        words = (
            format(number, "x").translate(str.maketrans("0123456789", "oilmustrng"))
            for number in range(start, start + STREAM_BATCH)
        )
        with nlp.memory_zone():
            deque(nlp.pipe(f"We saw a z{word} today." for word in words), 0)
        peaks.append(resource.getpagesize() * int(Path("/proc/self/statm").read_text().split()[1]) / 1e6)
    half = len(peaks) // 2
    figure = f"{max(peaks[:half]):.0f} MB in the first half, {max(peaks[half:]):.0f} MB in the second"
    return f"Peak resident memory over {n_streamed:,} texts, each with a new word", figure
