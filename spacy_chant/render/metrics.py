"""How wide text is: in a terminal's columns, and in ems of Arial or a font with its widths."""

from functools import lru_cache
from unicodedata import category, east_asian_width, normalize

_CHARACTERS = "".join(map(chr, range(32, 127))) + "‘’“”–—…•"
# Thousandths of an em, as Arial, Helvetica and Liberation Sans have them.
# fmt: off
_REGULAR = dict(zip(_CHARACTERS, (
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778,
    722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278,
    278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
    556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584, 222, 222, 333, 333, 556,
    1000, 1000, 350,
)))
_BOLD = dict(zip(_CHARACTERS, (
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778,
    722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333,
    278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611,
    611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584, 278, 278, 500, 500, 556,
    1000, 1000, 350,
)))
# fmt: on


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=1 << 15)
def ems(text: str, bold: bool = False) -> float:
    widths = _BOLD if bold else _REGULAR
    # An accented letter is as wide as its base. Other scripts are set half or one em wide.
    return (
        sum(widths.get(normalize("NFD", each)[0]) or (0, 600, 1000)[_columns(each)] for each in text) / 1000
    )


def _columns(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1
