"""Time each format on 100,000 words, view included, beside the analysis of the same text."""

from functools import partial

from texts import passages, up_to
from timing import seconds

import spacy_chant
from spacy_chant.render import FORMATS

CORPORA = {"chant": "chants", "reading": "reading"}
WORDS, FEWER_WORDS = 100_000, 10_000


def measure() -> list[tuple[str, ...]]:
    nlp = spacy_chant.load()
    figures: dict[str, list[str]] = {}
    for style, corpus in CORPORA.items():
        texts = ["\n\n".join(up_to(passages(corpus), n_words)) for n_words in (FEWER_WORDS, WORDS)]
        figures.setdefault("The analysis, from raw text", []).append(
            f"{min(seconds(partial(nlp, texts[1])) for _ in range(3)):.2f} s"
        )
        docs = [nlp(text) for text in texts]
        for name in FORMATS:
            short, long = (
                min(seconds(partial(spacy_chant.export, doc, name, style)) for _ in range(2)) for doc in docs
            )
            figures.setdefault(name, []).append(
                f"{long:.2f} s ({long / short:.1f}× that of {FEWER_WORDS:,} words)"
            )
    return [(name, *cells) for name, cells in figures.items()]
