"""A class's results: one table, as CSV and as HTML, and a page for each pupil."""

import csv
import io
import os
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..messages import message
from ..render.formats.csv import inert
from ..render.pieces import harmless
from ..render.schema import View
from . import STYLE_SHEET
from .picture import picture
from .refusal import Refusal
from .schema import Report

FIGURES = {
    "reading": ("fluency", "prosody", "words_per_minute", "made", "missed", "extra"),
    "chant": ("steadiness", "tempo", "words_per_minute"),
}


class Pupil(NamedTuple):
    name: str
    page: Path  # from the table's folder
    result: Report | Refusal


def figures(result: Report | Refusal, style: str) -> dict[str, object]:
    """Each is "" where there is none."""
    known: dict = {} if isinstance(result, Refusal) else {**result, **(result["pauses"] or {})}
    if known.get("steadiness"):
        known["steadiness"] = round(100 * known["steadiness"])
    return {name: "" if known.get(name) is None else known[name] for name in FIGURES[style]}


def remarks(result: Report | Refusal, language: str) -> list[str]:
    if isinstance(result, Refusal):
        return [str(result)]
    return [comment["text"] for comment in result["comments"]] or [message("listen.no_comments", language)]


def summary(view: View, pupils: list[Pupil], language: str) -> str:
    """For a terminal: those who were judged."""
    lines = []
    for name, _, result in pupils:
        if not isinstance(result, Refusal):
            lines += [name, *(f"  {label}: {value}" for label, value in labelled(view, result, language))]
            lines += [f"  - {remark}" for remark in remarks(result, language)]
    return "".join(f"{harmless(line)}\n" for line in lines)


def class_csv(view: View, pupils: list[Pupil], language: str) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_headings(view, language))
    for name, _, result in pupils:
        said = " ".join(remarks(result, language))
        writer.writerow([inert(name), *figures(result, view["style"]).values(), inert(said)])
    return out.getvalue()


def class_page(view: View, pupils: list[Pupil], language: str) -> str:
    name, *middle, last = _headings(view, language)
    numeric = "".join(f'<th class="figure">{heading}</th>' for heading in middle)
    rows = [f"<table><thead><tr><th>{name}</th>{numeric}<th>{last}</th></tr></thead><tbody>"]
    for name, page, result in pupils:
        link = f'<a href="{quote(os.fsencode(page.as_posix()))}">{_text(name)}</a>'
        cells = "".join(f'<td class="figure">{each}</td>' for each in figures(result, view["style"]).values())
        said = "<br>".join(map(_text, remarks(result, language)))
        rows.append(f'<tr><th scope="row">{link}</th>{cells}<td>{said}</td></tr>')
    return _page(message("listen.class", language), [*rows, "</tbody></table>"], language)


def pupil_page(view: View, pupil: Pupil, language: str) -> str:
    result, said = pupil.result, list(map(_text, remarks(pupil.result, language)))
    body = [f'<p class="verdict">{said[0]}</p>']
    if not isinstance(result, Refusal):
        if result["comments"]:
            body = ["<ol>", *(f"<li>{each}</li>" for each in said), "</ol>"]
        terms = (f"<div><dt>{a}</dt><dd>{b}</dd></div>" for a, b in labelled(view, result, language))
        body += ["<dl>", *terms, "</dl>", picture(view, result, language)]
    return _page(pupil.name, body, language)


def labelled(view: View, report: Report, language: str) -> list[tuple[str, object]]:
    named = figures(report, view["style"]).items()
    return [(message(f"listen.{name}", language), value) for name, value in named if value != ""]


def _headings(view: View, language: str) -> list[str]:
    return [message(f"listen.{name}", language) for name in ("name", *FIGURES[view["style"]], "comments")]


def _text(text: str) -> str:
    return escape(harmless(text))


def _page(title: str, body: list[str], language: str) -> str:
    return "\n".join([
        f'<!DOCTYPE html><html lang="{language}"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
        f"<title>{_text(title)}</title><style>{STYLE_SHEET.read_text(encoding='utf-8')}</style></head>",
        f'<body class="results"><h1>{_text(title)}</h1>',
        *body,
        "</body></html>\n",
    ])  # fmt: skip
