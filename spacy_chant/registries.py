"""The registries that a config can name, as in `features = {"@chant_features": "nuclei", "memory": 2}`."""

from inspect import Parameter, isfunction, signature
from typing import Any

import catalogue
from spacy.util import registry

from .errors import ChantError

feature_sets = registry.chant_features = catalogue.create("spacy_chant", "features")  # type: ignore[attr-defined]
rerankers = registry.chant_rerankers = catalogue.create("spacy_chant", "rerankers")  # type: ignore[attr-defined]


def resolve(setting: Any, among: catalogue.Registry) -> Any:
    """A bare name gives what its function makes by default, or else what was registered ready-made."""
    if not isinstance(setting, str):
        return setting
    if setting not in among:
        raise ChantError(f"{setting!r} is not registered. There are: {', '.join(sorted(among.get_all()))}.")
    found = among.get(setting)
    is_maker = isfunction(found) and all(
        p.default is not Parameter.empty for p in signature(found).parameters.values()
    )
    return found() if is_maker else found
