"""Adapt the chant components only where that helps on chants that they haven't seen."""

from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline.component import Component
from ..pipeline.loading import only_style
from ..pipeline.scoring import Comparison, Counts, summarise
from .review import unmarked

FOLDS = 4
# A few chants in the model's own style only add noise, which can win by chance. So a gain must be clear.
LEAST_GAIN, LEAST_SHARE = 4, 0.3


def adapt_to_chants(nlp: Language, components: list[Component], chants: list[Doc]) -> Iterator[str]:
    """Try all the components, then each alone. Yields the lines of a report."""
    if len(chants) < FOLDS:
        _adapt(nlp, components, chants)
        yield f"Chants: learned from {len(chants)}. With {FOLDS} or more, some are held out to check the gain."
        return
    before, trials = _counts(nlp, chants), []
    yield f"Chants: {len(chants)}, each scored by a model that didn't learn from it"
    yield f"  before: {_described(before)}"
    for chosen in [components, *([each] for each in components if len(components) > 1)]:
        trials.append(after := _held_out(nlp, chosen, chants))
        old, new = _errors(before), _errors(after)
        if (
            new[0] <= old[0]
            and new[1] <= old[1]
            and sum(old) - sum(new) >= max(LEAST_GAIN, LEAST_SHARE * sum(old))
        ):
            _adapt(nlp, chosen, chants)
            yield f"  after:  {_described(after)}"
            return
    yield f"  after:  {_described(trials[0])}"
    yield "  That is no clear gain, so the beats and rests stay as they were. More chants in one style would help."


def _adapt(nlp: Language, components: list[Component], chants: Sequence[Doc]) -> None:
    for component in components:
        component.learn_from(chants, nlp)


def _held_out(nlp: Language, components: list[Component], chants: list[Doc]) -> list[Counts]:
    models, counts = [component.model for component in components], []
    for fold in range(FOLDS):
        _adapt(nlp, components, [doc for at, doc in enumerate(chants) if at % FOLDS != fold])
        counts += _counts(nlp, chants[fold::FOLDS])
        for component, model in zip(components, models):
            component.model = model
    return counts


def _counts(nlp: Language, chants: Sequence[Doc]) -> list[Counts]:
    predicted = nlp.pipe((unmarked(nlp, doc) for doc in chants), disable=only_style(nlp, "chant"))
    return [Comparison(guess, doc).beats() for guess, doc in zip(predicted, chants)]


def _errors(counts: list[Counts]) -> list[int]:
    """In the beats, and in the rests."""
    return [
        sum(found + gold - 2 * right for right, found, gold in (each[name] for each in counts))
        for name in ("beat", "rest")
    ]


def _described(counts: list[Counts]) -> str:
    scores = summarise(counts)
    return f"beats F {scores['beat_f']:.3f}, rests F {scores.get('rest_f', 1):.3f}"
