"""Paragraphs and runs of WordprocessingML. Sizes are in points."""

from functools import lru_cache
from html import escape
from itertools import groupby

from ...pieces import (
    BEAT,
    CIRCLE,
    CUE,
    DOUBTFUL,
    GUESSED,
    HYPHEN,
    IPA,
    LINK,
    REST,
    SLASH,
    SPEAKER,
    STRESS,
    TONE,
    UNWRITTEN,
    Piece,
)
from ...typeset import IPA_SIZE, SMALL
from .styles import BUILT_IN

TWIPS = 20  # to a point
TAB = "<w:r><w:tab/></w:r>"
MARKS = "marks"  # the style of a line of marks

_BUBBLES = (0, 0.36, 0.85, 1.2, 1.7)  # the type size of each level's bubble, in ems
_NUCLEI = {3: "PhraseStress", 4: "SentenceStress"}
_STYLES = {kind: kind.title() for kind in (BEAT, REST, SLASH, SPEAKER, CUE, HYPHEN)} | dict.fromkeys(
    (TONE, LINK), "Tone"
)
_UNDERLINES = {DOUBTFUL: "wave", GUESSED: "dotted", f"{DOUBTFUL} {GUESSED}": "wavyDouble"}


def halves(size: float) -> float:
    """Word's type sizes come in half points."""
    return int(size * 2) / 2


def spacing(line: float, before: float = 0) -> str:
    return f'<w:spacing w:before="{before * TWIPS:.0f}" w:line="{line * TWIPS:.0f}" w:lineRule="exact"/>'


def paragraph(role: str, content: str, layout: str = "") -> str:
    style = BUILT_IN.get(role, role.capitalize())
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{content}</w:p>'


@lru_cache(maxsize=1 << 14)
def run(text: str, style: str = "", size: float = 0, underline: str = "") -> str:
    settings = (("rStyle", style), ("sz", round(size * 2)), ("u", underline))
    look = "".join(f'<w:{name} w:val="{value}"/>' for name, value in settings if value)
    return f'<w:r>{look and f"<w:rPr>{look}</w:rPr>"}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def runs(pieces: list[Piece], size: float, resized: bool = False) -> str:
    """`resized`: whether `size` differs from that of the paragraph's style."""

    def look(each: Piece) -> tuple[str, float, str]:
        kind, _, level, flags, _ = each
        style = _NUCLEI.get(level, "") if kind == STRESS else _STYLES.get(kind, "")
        own_size = size * SMALL if kind in (SPEAKER, CUE) else size * resized
        return style, halves(own_size), _UNDERLINES.get(flags, "")

    written = [each for each in pieces if each[0] not in UNWRITTEN or each[0] == LINK]
    return "".join(run("".join(each[1] for each in alike), *key) for key, alike in groupby(written, look))


def sounds(pieces: list[Piece], size: float, layout: str = "") -> str:
    """A paragraph with the IPA of some pieces, if they have any."""
    text = "  ".join(each[1] for each in pieces if each[0] == IPA)
    return text and paragraph(MARKS, run(text, "Faint", halves(IPA_SIZE * size)), layout)


def mark(each: Piece, size: float, marks: str) -> str:
    kind, _, level = each[:3]
    if kind == CIRCLE:
        return run("●" if level else "○", "" if level else "Faint", halves(size))
    if kind != STRESS:
        return run("○" if kind == REST else "*" if marks == "asterisks" else "●", "", size)
    sign, scale = ("x", 0.7) if marks == "grid" else ("○" if level == 2 else "●", _BUBBLES[level])
    return run(sign, "Faint" * (level <= 2), halves(size * scale))
