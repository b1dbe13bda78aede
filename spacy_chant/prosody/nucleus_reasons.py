"""Why a nucleus is not on the last content word of its phrase."""

import re
from functools import cache

import numpy as np

from ..crf import Sequences, Templates
from ..features import FeatureSet
from ..features.nucleus_features import ASIDE, EMPTY, GIVEN, NEW, SECOND, TIME
from ..marks.kinds import PHRASE_STRESS
from ..text.analysis import Analysis
from .evidence import score_by
from .joint import ON_NUCLEUS, JointCRF

_REASONS = {
    GIVEN: "already mentioned",
    TIME: "time or place word",
    EMPTY: "empty word",
    ASIDE: "name or reporting words",
    SECOND: "compound",
}
_ROLE_COLUMNS = {"role", "later", "new_after", "given", "swap", "returns", "pair", "pause"}


@cache
def _about_roles(templates: Templates) -> frozenset[str]:
    return frozenset(text for text in templates.texts if _ROLE_COLUMNS.intersection(re.findall(r"\w+", text)))


def nucleus_reasons(
    analysis: Analysis,
    model: JointCRF,
    features: FeatureSet,
    phrases: Sequences,
    levels: np.ndarray,
    is_free: np.ndarray,
) -> dict[int, str]:
    """By word. The word that was passed over must have a role that explains it, and the CRF must have weighed that.

    levels: [words]. is_free: [words] whether no pin is in its phrase.
    """
    columns = analysis.once(features.columns)
    if "role" not in columns:
        return {}
    role, nuclei = columns["role"], phrases.argmax(levels >= PHRASE_STRESS)
    passed = phrases.argmax(role >= NEW)
    is_explained = (
        (passed > nuclei) & (role.take(passed) > NEW) & (phrases.count_after(role == NEW).take(nuclei) == 0)
    )
    is_explained &= is_free.take(nuclei) & ((role.take(passed) != SECOND) | (passed - nuclei < 3))
    nuclei, passed = nuclei[is_explained], passed[is_explained]
    if not len(nuclei):
        return {}
    ids = model.templates.ids(columns, analysis.sentences, np.concatenate([nuclei, passed]))
    whole = model.weights.score(ids)
    part = score_by(model.templates, model.weights, _about_roles(model.templates), ids)
    lead, own = (np.subtract(*scores[:, ON_NUCLEUS].reshape(2, -1)) for scores in (whole, part))
    decided = 2 * own > abs(lead)
    return {
        word: _REASONS[why] for word, why in zip(nuclei[decided].tolist(), role[passed[decided]].tolist())
    }
