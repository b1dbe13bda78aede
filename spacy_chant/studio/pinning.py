"""Find each pin's word, and hand the pins to the pipeline."""

from typing import NamedTuple

from spacy.tokens import Doc

from ..text.analysis import Analysis
from ..text.levels import stressed_syllable, word_levels
from ..text.pins import pin
from ..text.spoken_tokens import SpokenTokens
from .schema import KINDS, NO_NUCLEUS, Draft, Kind

Unused = dict[int, str]
"""Why each pin that has no effect has none, by its index in the request."""


class Found(NamedTuple):
    age: int  # its index in the request
    kind: Kind
    value: int
    word: int
    syllable: int  # counted through the Doc
    written: bool


def find_pins(analysis: Analysis, draft: Draft) -> tuple[list[Found], Unused]:
    """The pins of the draft's style. A lost one is no error, as its word may be half typed."""
    word_at = {start: word for word, start in enumerate(analysis.start.tolist())}
    firsts, ends = analysis.syllables.starts.tolist(), analysis.syllables.ends.tolist()
    stressed, own_levels = stressed_syllable(analysis).tolist(), word_levels(analysis).tolist()
    found: dict[tuple[Kind, int], Found] = {}
    unused: Unused = {}
    for age, each in enumerate(draft.pins):
        if each.kind not in KINDS[draft.style]:
            continue
        if (word := word_at.get(each.word)) is None:
            unused[age] = "No spoken word starts here."
            continue
        syllable = stressed[word] if each.syllable is None else firsts[word] + each.syllable
        if syllable >= ends[word]:
            unused[age] = "The word does not have this syllable."
        elif each.kind == "rests" and each.value < analysis.typed_rests[0][word]:
            unused[age] = "This clap is typed in your text. Delete it there."
        else:
            place = each.kind, syllable if each.kind == "beat" else word
            if place in found:
                unused[found[place].age] = "A newer pin is in the same place."
            value = own_levels[word] if (each.kind, each.value) == ("level", NO_NUCLEUS) else each.value
            found[place] = Found(age, each.kind, value, word, syllable, each.written)
    return list(found.values()), unused


def set_pins(doc: Doc, analysis: Analysis, pins: list[Found]) -> None:
    spoken = analysis.once(SpokenTokens)
    holder = spoken.of_syllable  # [syllables]
    tokens = spoken.token[holder].tolist()
    first_in_token = (spoken.n_syllables.cumsum() - spoken.n_syllables)[holder].tolist()
    for each in pins:
        mark = {each.kind: each.value, "syllable": each.syllable - first_in_token[each.syllable]}
        pin(doc[tokens[each.syllable]], **mark)  # type: ignore[arg-type]
