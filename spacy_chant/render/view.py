"""From marked Docs to plain views. A batch of Docs shares one analysis, and so each NumPy call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span

from ..collector import collector_paused
from ..crf import Sequences
from ..errors import ChantError
from ..pipeline import storage
from ..pipeline.bars import beat_numbers, stanza_counts
from ..pipeline.columns import has
from ..pipeline.to_notation import check_style
from ..prosody.metre import PHRASE
from ..text.analysis import Analysis, analyse
from ..text.sentences import following
from ..text.spoken_tokens import SpokenTokens
from .crop import crop
from .lines import view_lines
from .schema import FORMAT_VERSION, Stanza, Style, Syllable, View, Word

_NEEDS = {"chant": ("chant_stress",), "reading": ("stress_level", "phrase_boundary")}


def view_of(source: Doc | Span, style: Style = "chant") -> View:
    return views_of([source], style)[0]


def views_of(sources: Sequence[Doc | Span], style: Style = "chant") -> list[View]:
    """A Span is cut from the view of its whole Doc, so it keeps what its context gave it."""
    check_style(style)
    owners = [source.doc if isinstance(source, Span) else source for source in sources]
    docs = list({id(doc): doc for doc in owners}.values())
    with collector_paused():
        whole = dict(zip(map(id, docs), _views(docs, style) if docs else ()))
        return [
            crop(whole[id(each.doc)], each.start_char, each.end_char)
            if isinstance(each, Span)
            else whole[id(each)]
            for each in sources
        ]


def _views(docs: list[Doc], style: Style) -> list[View]:
    analysis = analyse(docs)
    if not np.any([has(docs, analysis, name) for name in _NEEDS[style]], axis=0).all():
        raise ChantError(
            f"This Doc has no {style} marks. Run it through spacy_chant.load(), or add {_NEEDS[style][0]}."
        )
    beats = storage.read_beats(docs, analysis) if style == "chant" else None
    counts = stanza_counts(analysis, beats).tolist() if beats else [0] * analysis.stanzas.count
    first_words = analysis.stanzas.starts
    about = zip(analysis.in_title[first_words].tolist(), analysis.typed_rests[1].tolist(), counts)
    spoken_stanzas = dict(zip(analysis.item_stanza[analysis.item[first_words]].tolist(), about))

    texts = _texts(docs, analysis)
    views: list[View] = [
        {"format_version": FORMAT_VERSION, "style": style, "text": text, "stanzas": []} for text in texts
    ]
    stanzas: dict[int, Stanza] = {}
    for doc, number, line in view_lines(analysis, texts, style, _words(docs, analysis, beats)):
        if number not in stanzas:
            title, lead_rests, count = spoken_stanzas.get(number, (False, 0, 0))
            stanzas[number] = {
                "title": title and not count,
                "lead_rests": lead_rests if beats else 0,
                "beats": count,
                "fits": count > 0 and count % PHRASE == 0,
                "lines": [],
            }
            views[doc]["stanzas"].append(stanzas[number])
        lines = stanzas[number]["lines"]
        if line["speaker"] is None and lines:
            line["speaker"] = lines[-1]["speaker"]
        lines.append(line)
    return views


def _texts(docs: list[Doc], analysis: Analysis) -> list[str]:
    """As `Doc.text`, which would make a Token of each token."""
    tokens = analysis.tokens
    _, firsts, kinds = np.unique(tokens.orth, return_index=True, return_inverse=True)
    forms = np.array([(text, text + " ") for text in tokens.strings(docs, tokens.orth, firsts)], object)
    written = forms[kinds, tokens.space].tolist()  # [tokens]
    return ["".join(written[start:end]) for start, end in zip(tokens.docs.starts, tokens.docs.ends)]


def _where(condition: np.ndarray, values: np.ndarray) -> list[Any]:
    """The values, or None where the condition fails."""
    return np.where(condition, values, np.array(None)).tolist()


def _words(docs: list[Doc], analysis: Analysis, beats: storage.Beats | None) -> list[Word]:
    syllables, origin = analysis.syllables, analysis.tokens.doc_start.take(analysis.doc)
    numbers = levels = [None] * syllables.size
    rests, boundary = np.zeros(analysis.size, int), np.zeros(analysis.size, bool)
    if beats:
        numbers, rests = _where(beats.beat, beat_numbers(analysis, beats)), beats.rests
        spoken = analysis.once(SpokenTokens)
        doubts = abs(spoken.highest(beats.beat, False) - beats.probability).take(spoken.of_syllable)
        doubt = np.maximum.reduceat(doubts, syllables.starts)
    else:
        has_levels = syllables.spread(has(docs, analysis, "stress_level"))
        levels = _where(has_levels, storage.read_levels(docs, analysis))
        boundary, probability = storage.read_boundaries(docs, analysis)
        doubt = abs(boundary - probability)

    starts = analysis.syllable_start
    together = Sequences.from_ids(starts)  # syllables whose letters can't be cut apart
    ends = np.where(syllables.after > 0, following(starts), syllables.spread(analysis.end))
    extents = np.array([starts, together.spread(ends[together.ends - 1])]) - syllables.spread(origin)
    texts = analysis.syllable_texts
    all_syllables: list[Syllable] = [
        {"text": text, "start": start, "end": end, "beat": beat, "level": level}
        for text, start, end, beat, level in zip(texts, *extents.tolist(), numbers, levels)
    ]
    sounds = analysis.items.pronunciations
    places = (analysis.start - origin, analysis.end - origin, syllables.starts, syllables.ends, analysis.row)
    marks = (doubt.round(3), rests, boundary, analysis.sentences.after == 0)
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
            *(column.tolist() for column in places + marks)
        )
    ]
