"""The registry of feature sets."""

from collections.abc import Callable, Sequence
from typing import Literal

import catalogue

from ..crf import Columns, Templates
from ..errors import ChantError

feature_sets = catalogue.create("spacy_chant", "features")


class FeatureSet:
    """Templates, and the function that makes the columns that they name.

    columns: takes the analysis. In `stress_level` it also takes the phrases.
    unit: what has a row, and so a label. Only `chant_stress` can label syllables.
    """

    def __init__(
        self,
        columns: Callable[..., Columns],
        templates: Sequence[str],
        unit: Literal["word", "syllable"] = "word",
    ) -> None:
        self.columns, self.templates, self.unit = columns, Templates(templates), unit


def feature_set(name: str) -> FeatureSet:
    # catalogue's own look-up costs more than a short text's features.
    found = catalogue.REGISTRY.get((*feature_sets.namespace, name))
    if found is None:
        raise ChantError(
            f"No feature set is named {name!r}. There are: {', '.join(sorted(feature_sets.get_all()))}."
        )
    return found
