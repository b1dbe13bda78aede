"""The values of the Doc extensions, derived from those of the tokens."""

from typing import Any

from spacy.tokens import Doc, Span

from ..crf import Sequences
from ..prosody.metre import BAR, PHRASE
from ..text.analysis import Analysis, analyse
from ..text.spoken_tokens import SpokenTokens
from .bars import decode_reading, stanza_counts
from .columns import fetch, has
from .storage import read_beats, read_boundary
from .to_notation import chant_marks, excerpt


def _syllables(analysis: Analysis) -> list[dict[str, Any]]:
    spoken = analysis.once(SpokenTokens)
    texts = analysis.syllable_texts
    places = zip(
        spoken.token[spoken.of_syllable].tolist(), Sequences.from_ids(spoken.of_syllable).before.tolist()
    )
    return [{"token": token, "syllable": index, "text": text} for (token, index), text in zip(places, texts)]


def chant_bars(doc: Doc) -> list[list[dict[str, Any]]]:
    """Bars of four beats. A rest has no syllable, and its token is the one that it follows."""
    analysis = analyse([doc])
    beats, syllables, spoken = read_beats([doc], analysis), _syllables(analysis), analysis.once(SpokenTokens)
    rest = {"token": None, "syllable": None, "text": None}
    chants: list[list[dict[str, Any]]] = [[dict(rest) for _ in range(n)] for n in analysis.typed_rests[1]]
    for word, stanza in enumerate(analysis.stanzas.owner):
        span = range(analysis.syllables.starts[word], analysis.syllables.ends[word])
        chants[stanza] += [syllables[at] for at in span if beats.beat[at]]
        chants[stanza] += [
            {**rest, "token": int(spoken.token[spoken.last_of_word[word]])} for _ in range(beats.rests[word])
        ]
    return [chant[start : start + BAR] for chant in chants for start in range(0, len(chant), BAR)]


def chant_pickups(doc: Doc) -> list[list[dict[str, Any]]]:
    """For each line that has any, the syllables before its first beat."""
    analysis = analyse([doc])
    beat, syllables = read_beats([doc], analysis).beat, _syllables(analysis)
    lines = analysis.line_syllables
    lengths = lines.sum((lines.count_before(beat) == 0) & ~beat) * (lines.sum(beat) > 0)
    return [syllables[start : start + length] for start, length in zip(lines.starts, lengths) if length]


def chant_fits(doc: Doc) -> bool:
    """Whether there are beats, and each chant's beats and rests make a multiple of eight."""
    analysis = analyse([doc])
    counts = stanza_counts(analysis, read_beats([doc], analysis))
    return bool(counts.any() and not (counts % PHRASE).any())


def chant_alternatives(doc: Doc) -> list[dict[str, Any]]:
    """Each chant's best readings, best first."""
    analysis, text = analyse([doc]), doc.text
    stored, spoken = fetch([doc], analysis, "chant_readings"), analysis.once(SpokenTokens)
    beats, stanzas = read_beats([doc], analysis), analysis.stanza_syllables
    alternatives = []
    for chant, (first, end) in enumerate(zip(stanzas.starts, stanzas.ends)):
        words = slice(analysis.stanzas.starts[chant], analysis.stanzas.ends[chant])
        start, stop = analysis.stanza_span(chant)
        for score, code in stored[spoken.of_syllable[first]] or ():
            if len(code) != end - first:  # the tokens were changed since
                continue
            beats.beat[first:end], rests = decode_reading(code)
            beats.rests[words] = rests[analysis.syllables.ends[words] - 1 - first]
            alternatives.append(
                {
                    "chant": chant,
                    "score": score,
                    "marked": excerpt(text, start, stop, *chant_marks(analysis, text, beats, words)),
                    "beats": beats.beat[first:end].tolist(),
                    "rests": beats.rests[words].tolist(),
                }
            )
    return alternatives


def prosodic_phrases(doc: Doc) -> list[Span]:
    """Each phrase from its first word to its last."""
    analysis = analyse([doc])
    if not has([doc], analysis, "phrase_boundary").any():
        return []
    phrases, spoken = Sequences.from_lasts(read_boundary([doc], analysis)), analysis.once(SpokenTokens)
    firsts, lasts = analysis.first_token[phrases.starts], spoken.token[spoken.last_of_word[phrases.lasts]]
    return [doc[first : last + 1] for first, last in zip(firsts.tolist(), lasts.tolist())]
