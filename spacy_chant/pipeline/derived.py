"""The values of the Doc extensions, derived from those of the tokens."""

from typing import Any

from spacy.tokens import Doc, Span

from ..crf import Sequences
from ..marks.bars import BAR, EVEN, alternatives, choose, stanza_counts
from ..marks.batch import batch_of
from ..marks.comments import fields
from ..marks.extensions import comments_of
from ..marks.from_doc import has_marks, marks_of, read_values
from ..marks.kinds import BEAT, BOUNDARY, RESTS
from ..marks.to_notation import excerpt
from ..text.analysis import Analysis
from ..text.spoken_tokens import spoken_tokens


def _syllables(analysis: Analysis) -> list[dict[str, Any]]:
    spoken = analysis.once(spoken_tokens)
    places = zip(spoken.token[spoken.of_syllable].tolist(), spoken.place.tolist(), analysis.syllable_texts)
    return [{"token": token, "syllable": index, "text": text} for token, index, text in places]


def chant_bars(doc: Doc) -> list[list[dict[str, Any]]]:
    """Bars of four beats. A rest has no syllable, and its token is the one that it follows."""
    marks = marks_of(doc, "chant")
    analysis, rest = marks.analysis, {"token": None, "syllable": None, "text": None}
    syllables, spoken = _syllables(analysis), analysis.once(spoken_tokens)
    chants: list[list[dict[str, Any]]] = [[dict(rest) for _ in range(n)] for n in analysis.leading_rests]
    for word, (stanza, token) in enumerate(
        zip(analysis.stanzas.owner, spoken.token[spoken.last_of_word].tolist())
    ):
        span = analysis.syllables.span(word)
        chants[stanza] += [syllable for syllable, beat in zip(syllables[span], marks[BEAT][span]) if beat]
        chants[stanza] += [{**rest, "token": token} for _ in range(marks[RESTS][word])]
    return [chant[start : start + BAR] for chant in chants for start in range(0, len(chant), BAR)]


def chant_pickups(doc: Doc) -> list[list[dict[str, Any]]]:
    """For each line that has any, the syllables before its first beat."""
    batch = batch_of([doc])
    beat = read_values(batch, BEAT)
    syllables = _syllables(batch.analysis)
    lines = batch.analysis.line_syllables
    lengths = lines.sum((lines.count_before(beat) == 0) & ~beat) * (lines.sum(beat) > 0)
    return [syllables[start : start + length] for start, length in zip(lines.starts, lengths) if length]


def chant_fits(doc: Doc) -> bool:
    """Whether there are beats, and each chant's beats and rests make a multiple of eight."""
    counts = stanza_counts(marks_of(doc, "chant"))
    return bool(counts.any() and not (counts % EVEN).any())


def chant_alternatives(doc: Doc) -> list[dict[str, Any]]:
    """Each chant's best rhythms, best first."""
    marks, text, found = marks_of(doc, "chant"), doc.text, []
    for chant, rhythms in alternatives(marks):
        words, extent = marks.analysis.stanzas.span(chant), marks.analysis.stanza_span(chant)
        for rhythm in rhythms:
            choose(marks, chant, rhythm)
            about = {"chant": chant, "score": rhythm.score, "marked": excerpt(marks, text, words, extent)}
            found.append(about | {"beats": rhythm.beats.tolist(), "rests": rhythm.rests.tolist()})
    return found


def chant_fields(doc: Doc) -> dict[str, str]:
    return fields(comments_of(doc))


def prosodic_phrases(doc: Doc) -> list[Span]:
    """Each phrase from its first word to its last."""
    batch = batch_of([doc])
    if not has_marks(batch, BOUNDARY).any():
        return []
    phrases, spoken = Sequences.from_lasts(read_values(batch, BOUNDARY)), batch.analysis.once(spoken_tokens)
    firsts = batch.analysis.first_token[phrases.starts]
    lasts = spoken.token[spoken.last_of_word[phrases.lasts]]
    return [doc[first : last + 1] for first, last in zip(firsts.tolist(), lasts.tolist())]
