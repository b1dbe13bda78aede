"""These read the installed package's metadata, so install it again after changing pyproject.toml."""

from importlib.metadata import metadata

import spacy
import srsly
from spacy.cli.package import package


def test_a_packaged_pipeline_requires_us(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("phrase_boundary")
    nlp.to_disk(tmp_path / "model")
    package(tmp_path / "model", tmp_path, name="mine", version="1", create_sdist=False)
    requirements = srsly.read_json(tmp_path / "en_mine-1" / "meta.json")["requirements"]
    assert [each for each in requirements if each.startswith("spacy-chant>=")]


def test_the_licence_field_covers_the_weights():
    licences = metadata("spacy-chant")["License-Expression"].split(" AND ")
    assert {"MIT", "CC-BY-SA-4.0", "BSD-2-Clause", "LicenseRef-WordNet-3.0"} <= set(licences)
