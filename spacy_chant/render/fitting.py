"""How large a sheet's type is on paper. Heights are estimates, in ems of the text, as the style sheet sets them."""

from .metrics import ems
from .options import MARGIN, Options
from .pieces import Parts

CHANT_ROW, COUNTS, ROOM_LINE, CIRCLE_LINE, BETWEEN, OTHER_BLOCK = 2.8, 0.9, 2.7, 2.5, 1.9, 2.6
LEAST_SHARE = 0.6  # a sheet shrinks so far to stay on one page
SMALLEST_CIRCLES, LARGEST_CIRCLES = 20, 64  # points
_SPACED = 1.3  # what wider fonts and the spaces between circles add to a line


def _room(options: Options) -> tuple[float, float]:
    width, height = options.page_size
    return width - 2 * MARGIN, 0.97 * (height - 2 * MARGIN)


def share_that_fits(height: float, options: Options) -> float:
    """The share of its size at which a sheet of some height fills one page, or 1 if it fits or needs more."""
    share = _room(options)[1] / (max(height, 1) * options.size)
    return share if LEAST_SHARE <= share < 1 else 1.0


def size_that_fills(lines: list[Parts], taken: float, options: Options) -> float:
    """Points for a children's sheet. Lines stay unbroken if they can. taken: the height of all else on it."""
    width, height = _room(options)
    height -= taken * options.size
    lengths = [_SPACED * ems(line.text, True) + 1 for line in lines]
    unbroken = width / max(lengths, default=1)
    for size in range(LARGEST_CIRCLES, SMALLEST_CIRCLES, -1):
        rows = sum(
            1 if length * size <= width else int(length * size / (0.85 * width)) + 1 for length in lengths
        )
        if rows * CIRCLE_LINE * size <= height and not size > unbroken >= 30:
            return size
    return SMALLEST_CIRCLES
