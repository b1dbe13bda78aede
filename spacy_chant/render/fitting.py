"""How large a sheet's type is on paper. Heights are estimates, in ems of the text, as the style sheet sets them."""

from .metrics import ems
from .options import MARGIN, Options
from .pieces import Parts

CHANT_ROW, COUNTS, ROOM_LINE, CIRCLE_LINE, BETWEEN, OTHER_BLOCK = 2.8, 0.9, 2.7, 2.5, 1.9, 2.6
LEAST_SHARE = 0.6  # a sheet shrinks so far to stay on one page
SMALLEST_CIRCLES, LARGE, LARGEST_CIRCLES = 24, 30, 64  # points
_SPACED = 1.4  # what wider fonts and the spaces between circles add to a line


def _room(options: Options) -> tuple[float, float]:
    width, height = options.page_size
    return width - 2 * MARGIN, 0.97 * (height - 2 * MARGIN)


def share_that_fits(height: float, options: Options) -> float:
    """The share of its size at which a sheet of some height fills one page, or 1 if it fits or needs more."""
    share = _room(options)[1] / (max(height, 1) * options.size)
    return share if LEAST_SHARE <= share < 1 else 1.0


def printed_rows(lines: list[Parts], size: float, options: Options) -> int:
    """How many rows some widely spaced lines take at a size in points."""
    width = _room(options)[0] / size
    lengths = (_SPACED * sum(ems(each[1]) for part in line[:3] for each in part) for line in lines)
    return sum(1 if length <= width else int(length / (0.9 * width)) + 1 for length in lengths)


def size_that_fills(lines: list[Parts], taken: float, options: Options) -> float:
    """Points for a children's sheet. Lines stay unbroken if they can. taken: the height of all else on it."""
    height = _room(options)[1] - taken * options.size
    if len(lines) * CIRCLE_LINE * SMALLEST_CIRCLES > height:
        return SMALLEST_CIRCLES
    rows = {size: printed_rows(lines, size, options) for size in range(SMALLEST_CIRCLES, LARGEST_CIRCLES + 1)}
    fitting = [size for size, count in rows.items() if count * CIRCLE_LINE * size <= height]
    unbroken = [size for size in fitting if rows[size] == len(lines) and size >= LARGE]
    return max(unbroken or fitting, default=SMALLEST_CIRCLES)
