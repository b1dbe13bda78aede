"""The steps of the `papers` workflow in project.yml."""

import json
import subprocess
import sys
from pathlib import Path

import typer

from spacy_chant.errors import exiting_on_error
from spacy_chant.files import write_whole

from ..public import available
from .folds import NOT_FETCHED, Metrics
from .headline import measure
from .nagata import reproduce as reproduce_nagata
from .zhao import reproduce as reproduce_zhao

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _save(metrics: Metrics, output: Path) -> None:
    write_whole(output, json.dumps(metrics).encode(), make_folders=True)
    for name, found in metrics.items():
        if isinstance(found, dict) and "missing" in found:
            print(f"Left out the {name}. To get them, run `spacy project assets`, then the workflow `all`.")
    print(f"Wrote {output}")


@app.command()
def nagata(corpus: Path, configs: Path, output: Path) -> None:
    """Reproduce the first paper's Table 1."""
    _save(reproduce_nagata(corpus, configs), output)


@app.command()
def zhao(corpus: Path, configs: Path, output: Path) -> None:
    """Reproduce the second paper's Tables 3, 5 and 6."""
    _save(reproduce_zhao(corpus, configs), output)


@app.command()
def headline(pipeline: Path, corpus: Path, configs: Path, output: Path) -> None:
    """Score a trained pipeline on the test splits, and cross-validate its recipe on the songs and stories."""
    _save(measure(pipeline, corpus, configs), output)


@app.command()
def helsinki(example: Path, public: Path, output: Path) -> None:
    """Run the prominence example, if its corpus is at hand."""
    if available(public)["helsinki"]:
        raise typer.Exit(subprocess.run([sys.executable, example, public / "helsinki", output]).returncode)
    print("The Helsinki corpus is missing. To get it, run `spacy project assets`.")
    _save(NOT_FETCHED, output)


@app.command()
def report(build: Path, docs: Path) -> None:
    """Write accuracy.md and its plot from the metrics."""
    from .report import write_report

    write_report(build, docs)
    print(f"Wrote {docs / 'accuracy.md'}")


if __name__ == "__main__":
    with exiting_on_error():
        app()
