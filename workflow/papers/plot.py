"""Draw each table's F scores beside the paper's."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .folds import Metrics

# A corpus that people labelled is blue, and a model-labelled one orange.
COLOURS = {"songs": "#0072b2", "stories": "#0072b2", "chants": "#d55e00", "reading": "#d55e00"}
# Fixed ids, so that the same metrics give the same file.
STYLE = {"svg.hashsalt": "accuracy", "svg.fonttype": "none", "font.size": 9}


def _panel(axes: Axes, table: Metrics, corpora: Metrics) -> None:
    rows = list(table["rows"].values())
    published = {place - 0.2: row["paper"][2] for place, row in enumerate(rows) if "paper" in row}
    axes.plot(list(published.values()), list(published), "x", color="black", markersize=5, label="paper")
    for offset, corpus in enumerate(table["corpora"]):
        for place, name in enumerate(table["rows"]):
            scores = corpora[corpus].get("rows", {}).get(name, {}).get("scores", {})
            if found := scores.get(f"{table['measure']}_f"):
                height, colour = place + 0.2 * offset, COLOURS[corpus]
                axes.hlines(height, found[1], found[2], colour)
                axes.plot(found[0], height, "o", color=colour, markersize=3.5, label=corpus)
    handles, labels = axes.get_legend_handles_labels()
    once = dict(zip(labels, handles))
    axes.legend(once.values(), once, ncols=3, loc="lower right", bbox_to_anchor=(1, 1), frameon=False,
                borderpad=0, handletextpad=0, columnspacing=0.5)  # fmt: skip
    axes.set_yticks(range(len(rows)), [row["label"] for row in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.grid(color="0.92")
    axes.spines[["top", "right"]].set_visible(False)


def plot(tables: Metrics, corpora: Metrics) -> bytes:
    """An SVG with a panel for each table."""
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(10, 6), layout="constrained")
        for axes, (number, table) in zip(figure.subplots(2, 2, height_ratios=[3, 2]).flat, tables.items()):
            _panel(axes, table, corpora)
            axes.set_title(f"Table {number}", loc="left", fontweight="bold", fontsize=10)
            axes.set_xlabel(f"{table['title']}, F")
        drawn = io.BytesIO()
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    return drawn.getvalue()
