"""Fill docs/accuracy.md from the metrics."""

from pathlib import Path

import jinja2
import srsly

from spacy_chant.files import write_whole

from .findings import LITTLE, difference, verdict
from .folds import Metrics
from .plot import plot

HERE = Path(__file__).parent


def _row(corpus: Metrics, name: str) -> Metrics:
    """A method's metrics, or why there are none."""
    return corpus if "missing" in corpus else corpus["rows"][name]


def figure(corpus: Metrics, name: str, score: str, interval: bool = True) -> str:
    row = _row(corpus, name)
    if "missing" in row:
        return row["missing"] if interval else "–"
    if score not in row["scores"]:
        return "–"
    return ("{:.3f} ({:.3f}–{:.3f})" if interval else "{:.3f}").format(*row["scores"][score])


def compare(corpus: Metrics, names: list[str], score: str, same: bool = False) -> dict[str, str]:
    """The first method's lead over the second, and the verdict on it."""
    first, second = (_row(corpus, name) for name in names)
    if reason := first.get("missing") or second.get("missing"):
        return {"verdict": "not tested", "lead": reason}
    lead = difference(first["counts"], second["counts"], score)
    return {"verdict": verdict(lead, same), "lead": "{:+.3f} ({:+.3f} to {:+.3f})".format(*lead)}


def _judged(finding: Metrics, table: Metrics, corpora: Metrics) -> Metrics:
    column, score = (3, "chant_acc") if finding.get("score") == "A" else (2, f"{table['measure']}_f")
    first, second = (table["rows"][name]["paper"][column] for name in finding["rows"])
    ours = {
        name: compare(corpora[name], finding["rows"], score, finding.get("same", False))
        for name in table["corpora"]
    }
    return finding | {"paper": first - second, "ours": ours}


def write_report(build: Path, docs: Path) -> None:
    published = srsly.read_yaml(HERE / "published.yml")
    nagata, zhao, headline, helsinki, real = (
        srsly.read_json(build / "metrics" / f"{name}.json")
        for name in ("nagata", "zhao", "headline", "helsinki", "real")
    )
    # These two exist only where their models were rebuilt from the public data.
    tagger, guesser = (
        srsly.read_json(path) if path.is_file() else None
        for path in (build / "tagger" / "tagger.json", build / "lexicon" / "guesser.json")
    )
    tables, corpora = published["tables"], nagata | zhao
    environment = jinja2.Environment(
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    page = environment.from_string((HERE / "accuracy.md.jinja").read_text(encoding="utf-8")).render(
        tables=tables,
        corpora=corpora,
        findings=[_judged(finding, tables[finding["table"]], corpora) for finding in published["findings"]],
        headline=headline,
        real=real,
        helsinki=helsinki,
        helsinki_published=published["helsinki"],
        tagger=tagger,
        guesser=guesser,
        little=LITTLE,
        figure=figure,
        compare=compare,
    )
    write_whole(docs / "images" / "accuracy.svg", plot(tables, corpora), make_folders=True)
    write_whole(docs / "accuracy.md", page.encode())
