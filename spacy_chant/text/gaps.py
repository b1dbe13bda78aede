"""Where the marks that follow a word are shown."""

import numpy as np

from .sentences import following
from .signs import END, NEWLINE, TURN
from .spoken_words import SpokenWords


def gap_positions(spoken: SpokenWords) -> np.ndarray:
    """[words] Where a mark after each word goes: past the signs that touch the word, or that end its line."""
    stream, layout = spoken.stream, spoken.layout
    stops = layout.spoken | (layout.signs & (NEWLINE | TURN | END) > 0)
    for aside in layout.asides:
        stops[aside.first] = True
    # A sign after a space stays with the word before it, unless it touches the word after it.
    ends_run = following(stream.start) != stream.end
    run = ends_run.cumsum() - ends_run
    stops |= np.isin(run, run[layout.spoken]) & np.append(True, ends_run[:-1])
    stop_items = stops.nonzero()[0]
    return stream.end[stop_items[stop_items.searchsorted(spoken.item, "right")] - 1]
