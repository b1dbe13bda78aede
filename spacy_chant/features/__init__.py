"""Feature sets. Register a function that makes your own with `@feature_sets.register(name)`."""

from ..registries import feature_sets
from .feature_set import FeatureSet

__all__ = ["FeatureSet", "feature_sets"]
