"""Named feature sets. Register your own with `feature_sets.register(name, func=FeatureSet(...))`."""

from . import beats, boundaries, nuclei, papers  # noqa: F401
from .registry import FeatureSet, feature_set, feature_sets

__all__ = ["FeatureSet", "feature_set", "feature_sets"]
