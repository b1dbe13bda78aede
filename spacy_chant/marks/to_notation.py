"""From marks to the notation."""

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter

import numpy as np
from spacy.tokens import Doc

from ..errors import ChantError
from ..text.analysis import Analysis
from ..text.gaps import gap_positions
from ..text.in_context import word_for
from . import comments, sign_text
from .batch import Batch, batch_of
from .extensions import comments_of
from .from_doc import UNMARKED, has_marks, read_marks
from .kinds import BEAT, KINDS, LEVEL, PHRASE_STRESS, RESTS, STYLES, TONE, UNSTRESSED, Kind, kinds_of
from .marks import Marks, plain_values
from .pin_spans import located
from .placing import Placer
from .sign_text import REST_SIGN, SPELT_OUT, Sign

_LIKE_A_SPEAKER = re.compile(r"(?<![^\n\r])\w+:")
_POSITION = attrgetter("position")
_AFTER_WORDS = {sign for kind in KINDS.values() if kind.unit == "word" for sign in kind.signs.values()}


def to_marked(doc: Doc, style: str = "chant") -> str:
    """The Doc's text in the notation: with its "chant" marks, its "reading" marks, or "all" that it has."""
    if style not in (*STYLES, "all"):
        raise ChantError(f"The style is 'chant', 'reading' or 'all', not {style!r}.")
    batch, text = batch_of([doc]), doc.text
    analysis, held = batch.analysis, [kind for kind in KINDS.values() if has_marks(batch, kind).any()]
    if analysis.size and not held:
        raise ChantError(f"This Doc has no marks. {UNMARKED}")
    lines = [Sign(at, line) for at, line in comments_of(doc) if at <= len(text)]
    spellings = {word_for(spelling): f"# say = {spelling}" for spelling in analysis.spellings.values()}
    known = {line.text.strip() for line in lines}
    lines = [*(Sign(0, f"{line}\n") for line in spellings.values() if line not in known), *lines]
    if style == "all":
        return sign_text.write(text, _every_sign(batch, text, read_marks(batch, held), lines), None)
    kinds = [kind for kind in kinds_of(style) if kind is not TONE]
    return excerpt(read_marks(batch, kinds), text, slice(0, analysis.size), (0, len(text)), lines)


def joined(texts: Iterable[str]) -> str:
    """Texts in the notation as one, in which each is still read on its own."""
    return f"\n{comments.END_OF_TEXT}\n".join(
        text if text.endswith(("\n", "\r")) else f"{text}\n" for text in texts
    )


def excerpt(
    marks: Marks, text: str, words: slice, extent: tuple[int, int], lines: Iterable[Sign] = ()
) -> str:
    """Some words with their marks. extent: the characters to write."""
    (start, end), analysis, claps = extent, marks.analysis, []
    if RESTS in marks:  # a typed clap that stands just where a rest's sign would reads the same unescaped
        for at in analysis.once(gap_positions)[words][analysis.typed_rests[words] > 0].tolist():
            while text.startswith(REST_SIGN, at):
                claps.append(at + 1 - start)
                at += len(REST_SIGN)
    signs = [Sign(at - start, sign) for at, sign, _ in [*lines, *_signs(marks, words)] if start <= at <= end]
    return sign_text.write(text[start:end], signs, claps)


def _signs(marks: Marks, words: slice) -> Iterator[Sign]:
    """A sign wherever the marks go beyond the plain text's. Word stress has none."""
    analysis = marks.analysis
    if words.stop == words.start:
        return
    for kind in sorted(marks.values, key=lambda kind: kind.unit == "syllable"):  # as they stand in one place
        span = words if kind.unit == "word" else analysis.syllables.span(words.start, words.stop)
        values = marks[kind][span].astype(int)
        added = values - (PHRASE_STRESS - 1 if kind is LEVEL else analysis.once(plain_values, kind)[span])
        at = (added > 0).nonzero()[0]
        places = analysis.once(_sign_places, kind)[span][at].tolist()
        for place, value, count in zip(places, values[at].tolist(), added[at].tolist()):
            yield from [Sign(place, REST_SIGN)] * count if kind is RESTS else [Sign(place, kind.signs[value])]


def _sign_places(analysis: Analysis, kind: Kind) -> np.ndarray:
    if kind.unit == "word":
        return analysis.once(gap_positions)
    places = analysis.syllable_start.copy()
    # ^ before a word means its usual stress, so one on another first syllable goes inside it.
    if kind in (LEVEL, TONE):
        for at in ((analysis.syllables.before == 0) & (analysis.syllable_stress != 1)).nonzero()[0].tolist():
            vowel = re.search("(?i)(?<=.)[aeiouy]", analysis.syllable_texts[at])
            if vowel and analysis.text_of(analysis.syllables.owner[at]).startswith(vowel.string):
                places[at] += vowel.start()
    return places


def _every_sign(batch: Batch, text: str, marks: Marks, lines: list[Sign]) -> list[Sign]:
    """The usual signs where they read back exactly. Any other word is spelt out in braces."""
    analysis, plain = marks.analysis, Marks.plain(marks.analysis, marks.values)
    pinned, levels = Marks(analysis).put(located(analysis, batch.spans)), marks.by_word(LEVEL)
    is_weak = (pinned.by_word(LEVEL) == UNSTRESSED) | (levels < plain.by_word(LEVEL))
    is_weak &= (levels <= UNSTRESSED) & (marks.by_word(BEAT) <= 0)
    signs = [Sign(start, LEVEL.signs[UNSTRESSED]) for start in analysis.start[is_weak].tolist()]
    signs += _signs(_one_stress_a_word(marks), slice(0, analysis.size))

    lines, respelt = _true_say_lines(analysis, lines)
    reread, misread = plain.put(Placer(analysis, text).pins(sorted(signs, key=_POSITION))), set(respelt)
    kept = analysis.item.searchsorted(analysis.layout.kept_as_speech).tolist()  # only a sign keeps them so
    misread.update(word for word in kept if marks.by_word(BEAT)[word] <= 0 and levels[word] < PHRASE_STRESS)
    for kind in (kind for kind in marks.values if kind.unit == "syllable"):
        misread.update(analysis.syllables.owner[reread[kind] != marks[kind]].tolist())
    # A clap after such a label would stay in the text.
    for label in _LIKE_A_SPEAKER.finditer(text) if RESTS in marks else ():
        span = analysis.words_in(*label.span())
        misread.update(word for word in span if marks[RESTS][word] > analysis.typed_rests[word])
    by_sounds = {word for word in respelt if "=" in analysis.spellings[word]}
    braces = [Sign(int(analysis.end[word]), _sounds_given(analysis.spellings[word])) for word in by_sounds]
    braces += [
        Sign(int(analysis.end[word]), _spelt_out(marks, word, word in respelt - by_sounds))
        for word in misread
    ]
    words = analysis.end.searchsorted([sign.position for sign in signs], "right").tolist()
    after = [sign for sign in signs if sign.text in _AFTER_WORDS]
    before = [
        sign for sign, word in zip(signs, words) if sign.text not in _AFTER_WORDS and word not in misread
    ]
    return [*lines, *_beatless_lines(marks, pinned, text), *braces, *after, *before]


def _beatless_lines(marks: Marks, pinned: Marks, text: str) -> Iterator[Sign]:
    """A comment for each chant that would seem unmarked, though it is meant to have no beat."""
    if BEAT in marks:
        stanzas, has_beat = marks.analysis.stanzas, marks.by_word(BEAT) > 0
        only_reading_shows = not has_beat.any() and (marks[LEVEL] >= PHRASE_STRESS).any()
        is_meant = stanzas.max(pinned.by_word(BEAT) == 0) | only_reading_shows
        for start in marks.analysis.start[stanzas.starts[is_meant & ~stanzas.max(has_beat)]].tolist():
            yield Sign(max(text.rfind(end, 0, start) for end in "\r\n") + 1, f"{comments.NO_BEATS}\n")


def _one_stress_a_word(marks: Marks) -> Marks:
    """Levels that were set by hand may have more. The notation keeps the strongest."""
    if LEVEL in marks:
        levels, strongest = marks[LEVEL], marks.analysis.syllables.argmax(marks[LEVEL])
        marks.values[LEVEL] = np.full(len(levels), UNSTRESSED)
        marks.values[LEVEL][strongest] = levels[strongest]
    if TONE in marks:
        marks.values[TONE] = marks[TONE] * (marks[LEVEL] >= PHRASE_STRESS)
    return marks


def _true_say_lines(analysis: Analysis, lines: list[Sign]) -> tuple[list[Sign], set[int]]:
    """The comments, less any `# say` that would respell a word that isn't; and the words that they leave out."""
    implied: dict[int, str] = {}
    false = set()
    for index, respelt in comments.respelt_by(analysis, [line[:2] for line in lines]):
        if respelt.keys() <= analysis.spellings.keys():
            implied |= respelt
        else:
            false.add(index)
    others = {word for word, spelling in analysis.spellings.items() if implied.get(word) != spelling}
    return [line for index, line in enumerate(lines) if index not in false], others


def _sounds_given(spelling: str) -> str:
    return f"{SPELT_OUT}={spelling.partition('=')[2].strip()}}}"


def _spelt_out(marks: Marks, word: int, is_respelt: bool) -> str:
    analysis, span = marks.analysis, marks.analysis.syllables.span(word)
    parts = [re.sub(r"[\W_]", "", text.lower()) or "_" for text in analysis.written[word]]
    if is_respelt:
        parts = analysis.spellings[word].split("-")
        parts += ["_"] * (span.stop - span.start - len(parts))  # an ending that is a syllable of its own
        parts = parts if len(parts) > 1 else [parts[0].upper()]
    for kind, values in reversed(marks.values.items()):
        if kind.unit == "syllable" and (values[span] != analysis.once(plain_values, kind)[span]).any():
            for index in (values[span] == values[span].max()).nonzero()[0][: 1 if kind is LEVEL else None]:
                parts[index] = kind.signs[int(values[span][index])] + parts[index]
    return f"{SPELT_OUT}{'-'.join(parts)}}}"
