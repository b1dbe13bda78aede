"""Which of a file's reading marks were corrections. The others are freed, so that they follow new pins again."""

from collections.abc import Iterator

from spacy.language import Language

from ..marks.from_doc import marks_of
from ..marks.kinds import BOUNDARY, KINDS, LEVEL, PHRASE_STRESS, SENTENCE_STRESS
from ..pipeline.stage import ours
from .drafts import find_pins
from .marking import mark
from .schema import NO_NUCLEUS, SAY, Draft, DraftPin

PACES = (None, "slow", "fast")
ROUNDS = 6  # each pins one more mark in every sentence that still differs, and the last pins all that do
WORD_STRESS = 2


def with_corrections(nlp: Language, draft: Draft) -> Draft:
    """The same marks, from a pace and a few pins. A sentence that no pins can give stays as written."""
    written = [pin for pin in draft.pins if pin.written and pin.kind != SAY and _is_reading(pin)]
    if not written or not any(component.style == "reading" for component in ours(nlp).values()):
        return draft
    others = [pin for pin in draft.pins if not (pin.written and _is_reading(pin))]
    target = draft.model_copy(update={"pins": written})

    def differences(pace: str | None, pins: list[DraftPin]) -> list[list[DraftPin]]:
        trial = draft.model_copy(update={"style": "reading", "pace": pace, "pins": others + pins})
        return list(_differences(nlp, trial, target))

    by_pace = {pace: differences(pace, []) for pace in PACES}
    # Another pace must explain more than a single slash, which is as likely to be a correction.
    pace = min(PACES, key=lambda pace: sum(map(len, by_pace[pace])) + 2 * bool(pace))
    pins: list[DraftPin] = []
    left = by_pace[pace]
    for still_to_go in reversed(range(ROUNDS)):
        for sentence in left:
            new = [pin for pin in map(_as_correction, sentence) if pin not in pins]
            pins += new[:1] if still_to_go else new
        left = left and differences(pace, pins)

    analysis = marks_of(mark(nlp, draft.model_copy(update={"style": "reading"})).doc, "reading").analysis
    sentence_of = dict(zip(analysis.start.tolist(), analysis.sentences.owner.tolist()))
    stubborn = {sentence_of[sentence[0].word] for sentence in left}
    kept = [pin for pin in written if sentence_of[pin.word] in stubborn]
    kept += [pin for pin in pins if sentence_of[pin.word] not in stubborn]
    return draft.model_copy(update={"pace": pace, "pins": others + kept})


def _is_reading(pin: DraftPin) -> bool:
    return pin.kind != SAY and KINDS[pin.kind].style == "reading"


def _differences(nlp: Language, trial: Draft, target: Draft) -> Iterator[list[DraftPin]]:
    """For each sentence, the target's pins that the trial's marks break, the likeliest correction first."""
    marks = marks_of(mark(nlp, trial).doc, "reading")
    broken: dict[int, list[DraftPin]] = {}
    for age, (kind, value, word, syllable) in find_pins(marks.analysis, target, "reading", {}).items():
        if marks[kind][word if syllable is None else syllable] != value:
            broken.setdefault(marks.analysis.sentences.owner[word], []).append(target.pins[age])
    for pins in broken.values():
        yield sorted(
            pins,
            key=lambda pin: (_strength(pin) < SENTENCE_STRESS, pin.kind != BOUNDARY.name, -_strength(pin)),
        )


def _strength(pin: DraftPin) -> int:
    return int(pin.value) if pin.kind == LEVEL.name else 0


def _as_correction(pin: DraftPin) -> DraftPin:
    value = NO_NUCLEUS if WORD_STRESS <= _strength(pin) < PHRASE_STRESS else pin.value
    return DraftPin(**pin.model_dump(exclude={"written", "value"}, exclude_none=True), value=value)
