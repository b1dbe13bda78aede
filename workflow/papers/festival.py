"""The second paper's baseline: the phrasing of the Festival speech synthesiser."""

import re
import shutil
import subprocess
import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from spacy_chant.errors import ChantError
from spacy_chant.text.analysis import Analysis

from .baselines import slashes_by

METHODS = {"festival_cart": "cart_tree", "festival_probabilistic": "prob_models"}
_ASCII_SIGNS = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--"})


def _run(commands: list[str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "sentences.scm")
        script.write_text("\n".join(commands) + "\n", encoding="ascii")
        arguments = ["festival", "--batch", str(Path(__file__).with_suffix(".scm")), str(script)]
        return subprocess.run(arguments, capture_output=True, text=True, errors="replace")


def is_installed() -> bool:
    """Whether Festival is there with the voice and lexicons that its phrasing needs."""
    return shutil.which("festival") is not None and _run(['(print_breaks "Hello.")']).returncode == 0


def _escaped(token: str) -> str:
    """Festival reads only ASCII. A token that has none still needs a place, so it becomes a hyphen."""
    folded = re.sub(r"[^!-~]", "", unicodedata.normalize("NFKD", token.translate(_ASCII_SIGNS)))
    return re.sub(r'(["\\])', r"\\\1", folded) or "-"


def _tokens(text: str, start: int, end: int) -> list[re.Match[str]]:
    """What stands between spaces in a sentence, with the punctuation after its last word."""
    while not text[end].isalnum() and not text[end].isspace():
        end += 1
    return list(re.compile(r"\S+").finditer(text, start, end))


def phrase(method: str, gold: Sequence[Doc]) -> list[Doc]:
    """Festival's slashes. It gets one of our sentences at a time, so every row has the same sentence ends."""

    def breaks(analysis: Analysis) -> np.ndarray:
        text, sentences = "".join(f"{doc.text}\n" for doc in gold), analysis.sentences
        first, last = analysis.start[sentences.starts], analysis.end[sentences.ends - 1]
        tokens = [_tokens(text, start, end) for start, end in zip(first, last)]
        said = (" ".join(_escaped(token[0]) for token in sentence) for sentence in tokens)
        run = _run([f"(Parameter.set 'Phrase_Method '{method})", *(f'(print_breaks "{s}")' for s in said)])
        digits = re.findall(r"^breaks ([01]*)$", run.stdout, re.MULTILINE)
        if list(map(len, digits)) != list(map(len, tokens)):
            raise ChantError(f"Festival didn't phrase every token. It said: {run.stderr.strip()[-200:]}")
        ends = np.array([token.end() for sentence in tokens for token in sentence])
        boundary = np.zeros(analysis.size, bool)
        boundary[analysis.start.searchsorted(ends[np.array(list("".join(digits))) == "1"]) - 1] = True
        return boundary

    return slashes_by(breaks, gold)
