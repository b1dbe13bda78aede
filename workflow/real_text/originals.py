"""The project's own reading passages, in the same form as the real ones."""

from pathlib import Path

from .labelling import Excerpt, parse_marked


def read_originals(path: Path) -> list[Excerpt]:
    """The passages of a file. Their kind is the file's name."""
    passages = []
    for block in path.read_text("utf-8").split("\n\n"):
        if marked := "\n".join(line for line in block.splitlines() if not line.startswith("#")).strip():
            text, labelling = parse_marked(marked)
            passages.append(Excerpt("/".join(path.parts[-3:]), path.stem, text, (labelling,)))
    return passages
