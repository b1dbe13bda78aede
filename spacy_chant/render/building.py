"""From marked Docs to plain views. A batch of Docs shares one analysis, and so each NumPy call."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span

from ..crf import Sequences
from ..errors import ChantError
from ..lexicon.ipa import to_ipa
from ..marks.bars import EVEN, beat_numbers, stanza_counts
from ..marks.batch import Batch, batch_of
from ..marks.extensions import Snapshot
from ..marks.from_doc import UNMARKED, has_marks, read_marks, read_values
from ..marks.kinds import (
    BEAT,
    BOUNDARY,
    DOUBT,
    LEVEL,
    NUCLEUS_REASON,
    PHRASE_STRESS,
    RESTS,
    TONE,
    TONE_REASON,
    kinds_of,
)
from ..marks.marks import Marks
from ..prosody.connected import connected_speech
from ..text.analysis import Analysis
from ..text.sentences import following
from ..text.spoken_tokens import spoken_tokens
from .crop import crop
from .schema import FORMAT_VERSION, Stanza, Style, Syllable, View, Word
from .view_lines import view_lines

_recent = threading.local()


def views_of(sources: Sequence[Doc | Span], style: Style = "chant") -> list[View]:
    docs = list(dict.fromkeys(source for source in sources if isinstance(source, Doc)))
    views: dict[int, View] = dict(zip(map(id, docs), _views(docs, style) if docs else ()))
    for span in sorted((each for each in sources if isinstance(each, Span)), key=lambda span: id(span.doc)):
        views[id(span)] = _span_view(span, style)
    return [views[id(source)] for source in sources]


def _span_view(span: Span, style: Style) -> View:
    """It is cut from the view of its whole Doc, so it keeps what its context gave it.

    Spans are often drawn one at a time, so the whole is kept for as long as it is true to them.
    """
    if not (
        hasattr(_recent, "view") and _recent.view["style"] == style and _recent.snapshot.is_true_of(span)
    ):
        _recent.view, _recent.snapshot = _views([span.doc], style)[0], Snapshot(span.doc)
    return crop(_recent.view, span.start_char, span.end_char)


def _views(docs: list[Doc], style: Style) -> list[View]:
    batch, kinds = batch_of(docs), kinds_of(style)
    if not np.any([has_marks(batch, kind) for kind in kinds], axis=0).all():
        raise ChantError(f"This Doc has no {style} marks. {UNMARKED}")
    analysis, marks = batch.analysis, read_marks(batch, kinds)
    counts = stanza_counts(marks).tolist() if BEAT in marks else [0] * analysis.stanzas.count
    first_words = analysis.stanzas.starts
    about = zip(analysis.in_title[first_words].tolist(), analysis.leading_rests.tolist(), counts)
    spoken_stanzas = dict(zip(analysis.item_stanza[analysis.item[first_words]].tolist(), about))

    texts = _texts(docs, analysis)
    views: list[View] = [
        {"format_version": FORMAT_VERSION, "style": style, "text": text, "stanzas": []} for text in texts
    ]
    stanzas: dict[int, Stanza] = {}
    for doc, number, line in view_lines(analysis, texts, style, _words(batch, marks)):
        if number not in stanzas:
            title, lead_rests, count = spoken_stanzas.get(number, (False, 0, 0))
            stanzas[number] = {
                "title": title and not count,
                "lead_rests": lead_rests if BEAT in marks else 0,
                "beats": count,
                "fits": count > 0 and count % EVEN == 0,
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


def _words(batch: Batch, marks: Marks) -> list[Word]:
    analysis = batch.analysis
    syllables, origin = analysis.syllables, analysis.tokens.doc_start.take(analysis.doc)
    numbers = levels = [None] * syllables.size
    rests, boundary = np.maximum(marks[RESTS], 0), marks[BOUNDARY] > 0
    if BEAT in marks:
        numbers, spoken = _where(marks[BEAT], beat_numbers(marks)), analysis.once(spoken_tokens)
        is_stressed, pauses = marks.by_word(BEAT), (rests > 0) | (analysis.lines.after == 0)
        in_token = spoken.highest(marks[BEAT], False).take(spoken.of_syllable)
        # The probability is that of a token, which may be part of a word, or may have been merged since.
        probability = marks.probabilities[BEAT]
        doubt = np.minimum(
            syllables.max(abs(in_token - probability)), abs(marks.by_word(BEAT) - syllables.max(probability))
        )
    else:
        levels = _where(syllables.spread(has_marks(batch, LEVEL)), marks[LEVEL])
        noted = np.full(analysis.size, np.nan)
        noted[list(marks.notes[DOUBT])] = list(marks.notes[DOUBT].values())
        of_slashes = abs(boundary - marks.probabilities[BOUNDARY])  # all that a staged model tells
        is_stressed, pauses = marks.by_word(LEVEL) >= PHRASE_STRESS, boundary
        doubt = np.where(analysis.passages.any(noted >= 0), np.nan_to_num(noted), of_slashes)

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
    after = (doubt.round(3), rests, boundary, analysis.sentences.after == 0)
    said, linked = connected_speech(analysis, is_stressed, pauses)
    tones = syllables.max(marks[TONE] if TONE in marks else read_values(batch, TONE))
    reasons: dict[int, dict[str, str]] = defaultdict(dict)
    for subject, name in (("nucleus", NUCLEUS_REASON), ("tone", TONE_REASON)):
        for word, reason in marks.notes.get(name, {}).items():
            reasons[word][subject] = reason
    return [
        {
            "start": start,
            "end": end,
            "syllables": all_syllables[first:stop],
            "phones": sounds[row].phones,
            "guessed": sounds[row].guessed,
            "doubt": unsure,
            "rests": count,
            "boundary": is_boundary,
            "sentence_end": is_last,
            "tone": TONE.names[tone],
            "said": phones,
            "ipa": to_ipa(phones),
            "linked": links,
            "reasons": reasons.get(word, {}),
        }
        for word, (
            start,
            end,
            first,
            stop,
            row,
            unsure,
            count,
            is_boundary,
            is_last,
            tone,
            phones,
            links,
        ) in enumerate(zip(*(column.tolist() for column in (*places, *after, tones, said, linked))))
    ]
