"""Song scores in MusicXML, turned into the notation."""

from spacy_chant.training.scores.compare import agreement
from spacy_chant.training.scores.importer import import_score, import_songbooks

__all__ = ["agreement", "import_score", "import_songbooks"]
