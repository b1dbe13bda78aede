"""Divide an analysis into the lines of a view."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import cast

import numpy as np

from ..crf import Sequences
from ..text.analysis import Analysis
from ..text.gaps import gap_positions
from ..text.sentences import following
from ..text.signs import BULLET, END, NEWLINE, PAUSE, STANZA, TURN
from ..text.spelling import LOWER
from ..text.word_stress import is_content
from .schema import Label, Line, Style, Word

MAX_VERSE_LINE = 44  # characters


def view_lines(
    analysis: Analysis, texts: list[str], style: Style, words: list[Word]
) -> Iterator[tuple[int, int, Line]]:
    """Each line, after the index of its Doc and the number of its stanza among the batch's items."""
    layout, stream = analysis.layout, analysis.stream
    breaks = layout.signs & (NEWLINE | END) > 0  # [items]
    shown = (~breaks).nonzero()[0]
    lines = Sequences.from_ids((_openings(analysis, breaks, style).cumsum() + analysis.item_stanza)[shown])
    firsts, lasts = shown[lines.starts], shown[lines.ends - 1]  # [lines] items
    docs = analysis.tokens.doc_start.searchsorted(stream.start, "right") - 1  # [items]
    starts, ends = np.array([stream.start, stream.end]) - analysis.tokens.doc_start[docs]

    remaining, counts = iter(words), lines.sum(layout.spoken[shown]).tolist()
    built: list[Line] = [
        {"start": start, "end": end, "speaker": None, "labels": [], "words": list(islice(remaining, count))}
        for start, end, count in zip(starts[firsts].tolist(), ends[lasts].tolist(), counts)
    ]
    labels = sorted(layout.asides, key=lambda label: label.first)
    owners = firsts.searchsorted([label.first for label in labels], "right") - 1
    for (role, first, stop), owner in zip(labels, owners.tolist()):
        start, end = int(starts[first]), int(ends[stop - 1])
        built[owner]["labels"].append(cast(Label, {"role": role, "start": start, "end": end}))
        if role == "speaker":
            built[owner]["speaker"] = re.sub(r"\s*(\(.*)?[:：]?$", "", texts[docs[first]][start:end])
    return zip(docs[firsts].tolist(), analysis.item_stanza[firsts].tolist(), built)


def _openings(analysis: Analysis, breaks: np.ndarray, style: Style) -> np.ndarray:
    """[items] Whether a line opens at each item."""
    layout = analysis.layout
    opens = np.zeros(len(breaks), bool)
    opens[[label.first for label in layout.asides if label.role == "speaker"]] = True
    opens[1:] &= layout.signs[:-1] & BULLET == 0
    if style == "reading":
        # Hard-wrapped lines run on. A new line opens where a sentence, an item or a line of verse has ended.
        is_closed = np.append(
            True, (analysis.sentences.after == 0) | analysis.set_apart | _verse_ends(analysis)
        )[layout.spoken.cumsum()]
        opens[1:] |= (breaks & (is_closed | (layout.signs & STANZA > 0)))[:-1]
        return opens
    opens[1:] |= breaks[:-1]
    last_words = analysis.lines.ends - 1
    unbroken = last_words[analysis.gap[last_words] & (NEWLINE | TURN | STANZA) == 0]
    if len(unbroken):
        cue_ends = {label.first: label.end for label in layout.asides if label.role in ("rest", "cue")}
        for item in analysis.stream.start.searchsorted(analysis.once(gap_positions)[unbroken]).tolist():
            while item in cue_ends:  # a cue stays with the words before it
                item = cue_ends[item]
            opens[item] = True
    return opens


def _verse_ends(analysis: Analysis) -> np.ndarray:
    """[words] The last of each typed line, in stanzas whose lines are the writer's own: short, or all with capitals."""
    lines, stanzas = Sequences.from_lasts(analysis.gap & (NEWLINE | STANZA) > 0), analysis.stanzas
    widths = lines.spread(analysis.end.take(lines.lasts) - analysis.start.take(lines.starts))
    runs_on = (lines.before == 0) & (analysis.words["shape"] & LOWER > 0)
    hangs = following(runs_on) & ~analysis.once(is_content) & (analysis.gap & PAUSE == 0)
    return (
        (lines.after == 0)
        & ~stanzas.any(hangs)
        & ~(stanzas.any(runs_on) & stanzas.any(widths > MAX_VERSE_LINE))
    )
