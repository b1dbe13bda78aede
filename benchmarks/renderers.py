"""Time each format on 100,000 words, view included, beside the analysis of the same text."""

import gc
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

import spacy_chant
from spacy_chant.render import FORMATS

ASSETS = Path(__file__).parents[1] / "assets"
FOLDERS = {"chant": ASSETS / "chants", "reading": ASSETS / "reading"}
WORDS, FEWER_WORDS = 100_000, 10_000


def sample(style: str, n_words: int) -> str:
    """The project's texts of one style without their marks, repeated to the length."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(FOLDERS[style].rglob("*.chant"))]
    blocks = [
        block for text in texts for block in spacy_chant.strip_marks(text).split("\n\n") if block.strip()
    ]
    taken = []
    for block in cycle(blocks):
        taken.append(block.strip())
        n_words -= len(block.split())
        if n_words <= 0:
            break
    return "\n\n".join(taken)


def seconds(work: Callable[[], object]) -> float:
    """CPU time."""
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def measure() -> list[tuple[str, str]]:
    nlp = spacy_chant.load()
    rows = []
    for style in FOLDERS:
        texts = [sample(style, n_words) for n_words in (FEWER_WORDS, WORDS)]
        analysis = float("inf")
        for _ in range(3):
            nlp(texts[0])  # or the long text's analysis would be reused from the run before
            analysis = min(analysis, seconds(partial(nlp, texts[1])))
        rows.append((f"Analysis of {WORDS:,} words, {style} texts", f"{analysis:.2f} s"))
        times = []
        for text in texts:
            doc = nlp(text)
            exports = {name: partial(spacy_chant.export, doc, name, style) for name in FORMATS}
            times.append({name: min(seconds(export) for _ in range(3)) for name, export in exports.items()})
        for name in FORMATS:
            short, long = (each[name] for each in times)
            growth = f"{long / short:.1f} times that of {FEWER_WORDS:,} words"
            rows.append(
                (f"{name}, {style} style", f"{long:.2f} s: {long / analysis:.2f} of the analysis, {growth}")
            )
    return rows


if __name__ == "__main__":
    for row in measure():
        print("{:44}{}".format(*row))
