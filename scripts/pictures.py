"""Draw the README's two pictures from what the shipped models predict."""

import sys
from pathlib import Path

import spacy_chant

TEXTS = {
    "chant": """\
A: What do you want for breakfast today?
B: Toast and a glass of juice.
A: Shall I put a banana on top?
B: Yes, and some chocolate mousse!
""",
    "reading": (
        "After lunch we walked along the river to the old stone bridge. "
        "My little brother wanted to swim, but the water was much too cold."
    ),
}


def main(folder: Path) -> None:
    nlp = spacy_chant.load()
    folder.mkdir(parents=True, exist_ok=True)
    for style, text in TEXTS.items():
        picture = spacy_chant.export(nlp(text), "svg", style)
        (folder / f"{style}.svg").write_text(str(picture), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images")
