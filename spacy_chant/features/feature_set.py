"""What a CRF sees of a text."""

from collections.abc import Callable, Sequence
from typing import Literal

from ..crf import Columns, Templates
from ..errors import ChantError


class FeatureSet:
    """Templates, and the function that makes the columns that they name.

    columns: takes the analysis. In `stress_level` it also takes the phrases, and in `intonation` their nuclei too.
    unit: what has a row, and so a label. Only `chant_stress` can label syllables.
    """

    def __init__(
        self,
        columns: Callable[..., Columns],
        templates: Sequence[str],
        unit: Literal["word", "syllable"] = "word",
    ) -> None:
        self.columns, self.templates, self.unit = columns, Templates(templates), unit

    def changed(self, add: Sequence[str], remove: Sequence[str]) -> "FeatureSet":
        if unknown := set(remove).difference(self.templates.texts):
            raise ChantError(f"Can't remove {min(unknown)!r}. The templates are: {self.templates.texts}.")
        kept = [text for text in self.templates.texts if text not in remove]
        return type(self)(self.columns, [*kept, *add], self.unit) if add or remove else self
