"""From a marked Doc to the plain view."""

from itertools import islice

import numpy as np
from spacy.tokens import Doc, Span

from ..crf import Sequences
from ..errors import ChantError
from ..pipeline import storage
from ..pipeline.bars import beat_numbers, stanza_counts
from ..pipeline.to_notation import check_style, gap_positions
from ..prosody.metre import PHRASE
from ..text.analysis import Analysis, analyse
from ..text.sentences import following
from ..text.signs import BULLET, END, NEWLINE, STANZA, TURN
from ..text.spoken_tokens import SpokenTokens
from .schema import FORMAT_VERSION, Label, Line, Stanza, Style, Syllable, View, Word


def view_of(source: Doc | Span, style: Style = "chant") -> View:
    check_style(style)
    doc = source.as_doc(copy_user_data=True) if isinstance(source, Span) else source
    analysis, text = analyse([doc]), doc.text
    extension = "chant_stress" if style == "chant" else "stress_level"
    if not storage.has([doc], analysis, extension).all():
        raise ChantError(
            f"This Doc has no {style} marks. Run it through spacy_chant.load(), or add {extension}."
        )
    beats = storage.read_beats([doc], analysis) if style == "chant" else None
    counts = stanza_counts(analysis, beats).tolist() if beats else [0] * analysis.stanzas.count
    numbers = analysis.item_stanza[analysis.item[analysis.stanzas.starts]].tolist()
    titles = analysis.in_title[analysis.stanzas.starts].tolist()
    heads = dict(zip(numbers, zip(titles, analysis.typed_rests[1].tolist(), counts)))
    stanzas: dict[int, Stanza] = {}
    for number, line in _lines(analysis, text, style, _words(doc, analysis, beats)):
        if number not in stanzas:
            title, lead_rests, count = heads.get(number, (False, 0, 0))
            fits = count > 0 and count % PHRASE == 0
            stanzas[number] = {
                "title": title and not count,
                "lead_rests": lead_rests,
                "beats": count,
                "fits": fits,
                "lines": [],
            }
        lines = stanzas[number]["lines"]
        if line["speaker"] is None and lines:
            line["speaker"] = lines[-1]["speaker"]
        lines.append(line)
    return {"format_version": FORMAT_VERSION, "style": style, "text": text, "stanzas": list(stanzas.values())}


def _words(doc: Doc, analysis: Analysis, beats: storage.Beats | None) -> list[Word]:
    syllables, starts = analysis.syllables, analysis.syllable_start
    places = Sequences.from_ids(starts)  # the syllables that start together
    ends = places.spread(
        np.where(syllables.after > 0, following(starts), syllables.spread(analysis.end))[places.ends - 1]
    )
    nothing = [None] * syllables.size
    if beats:
        numbers, levels = np.where(beats.beat, beat_numbers(analysis, beats), None).tolist(), nothing  # type: ignore[call-overload]
        spoken = analysis.once(SpokenTokens)
        doubts = abs(spoken.highest(beats.beat, False) - beats.probability).take(spoken.of_syllable)
        doubt, rests = np.maximum.reduceat(doubts, syllables.starts), beats.rests
        boundary = np.zeros(analysis.size, bool)
    else:
        numbers, levels = nothing, storage.read_levels([doc], analysis).tolist()
        boundary, probability = storage.read_boundaries([doc], analysis)
        doubt, rests = abs(boundary - probability), np.zeros(analysis.size, int)
    texts = analysis.items.syllable_texts.column("text").take(analysis.syllable_row).tolist()
    all_syllables: list[Syllable] = [
        {"text": text, "start": start, "end": end, "beat": beat, "level": level}
        for text, start, end, beat, level in zip(texts, starts.tolist(), ends.tolist(), numbers, levels)
    ]
    sounds = analysis.items.pronunciations
    columns = (
        analysis.start,
        analysis.end,
        syllables.starts,
        syllables.ends,
        analysis.row,
        doubt.round(3),
        rests,
        boundary,
    )
    return [
        {
            "start": start,
            "end": end,
            "syllables": all_syllables[first:stop],
            "phones": sounds[row].phones,
            "guessed": sounds[row].guessed,
            "doubt": unsure,
            "rests": count,
            "boundary": pauses,
            "sentence_end": is_last,
        }
        for start, end, first, stop, row, unsure, count, pauses, is_last in zip(
            *(column.tolist() for column in columns), (analysis.sentences.after == 0).tolist()
        )
    ]


def _lines(analysis: Analysis, text: str, style: Style, words: list[Word]) -> list[tuple[int, Line]]:
    """Each line, with the number of its stanza among the items."""
    layout, stream = analysis.layout, analysis.stream
    breaks = layout.signs & (NEWLINE | END) > 0
    opens = np.zeros(len(breaks), bool)
    opens[[label.first for label in layout.labels if label.role == "speaker"]] = True
    opens[1:] &= layout.signs[:-1] & BULLET == 0
    if style == "chant":
        cut = analysis.lines.ends - 1
        cut = cut[analysis.gap[cut] & (NEWLINE | TURN | STANZA) == 0]
        after = stream.start.searchsorted(analysis.once(gap_positions)[cut])
        for label in layout.labels:  # a cue stays with the words before it
            if label.role in ("rest", "cue") and len(after):
                at = after.searchsorted(label.first)
                if at < len(after) and after[at] == label.first:
                    after[at] = label.end
        opens[after] = True
        opens[1:] |= breaks[:-1]
    else:
        # Hard-wrapped lines run on. A new line opens only where a sentence has ended.
        is_closed = np.append(True, analysis.sentences.after == 0)[layout.spoken.cumsum()]
        opens[1:] |= (breaks & (is_closed | (layout.signs & STANZA > 0)))[:-1]
    shown = (~breaks).nonzero()[0]
    lines = Sequences.from_ids((opens.cumsum() + analysis.item_stanza)[shown])
    firsts, lasts = shown[lines.starts], shown[lines.ends - 1]
    remaining = iter(words)
    built: list[Line] = [
        {"start": start, "end": end, "speaker": None, "labels": [], "words": list(islice(remaining, count))}
        for start, end, count in zip(
            stream.start[firsts].tolist(),
            stream.end[lasts].tolist(),
            lines.sum(layout.spoken[shown]).tolist(),
        )
    ]
    for role, first, end in sorted(layout.labels, key=lambda label: label.first):
        line = built[firsts.searchsorted(first, "right") - 1]
        shown_label: Label = {
            "role": role,
            "start": int(stream.start[first]),
            "end": int(stream.end[end - 1]),
        }  # type: ignore[typeddict-item]
        line["labels"].append(shown_label)
        if role == "speaker":
            line["speaker"] = text[shown_label["start"] : shown_label["end"] - 1].strip()
    return list(zip(analysis.item_stanza[firsts].tolist(), built))
