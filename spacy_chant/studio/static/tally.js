// Whether each chant's bars come out even, and buttons to step through its rhythms.
// They go above it, where a rhythm with more rows can't move a button from under the pointer.

import { BAR, linesOffCount, spokenLines } from "./bars.js";
import { element } from "./dom.js";
import { message } from "./messages.js";

export function addTallies(sheet, { view, chants, draft }) {
  for (const verse of sheet.querySelectorAll("tbody[data-stanza]")) {
    const stanza = view.stanzas[verse.dataset.stanza];
    const chant = chants.find(({ word }) => word === spokenLines(stanza)[0]?.words[0].start);
    // Lines of three or five beats are no fault where they were asked for.
    const off = draft.beats ? [] : linesOffCount(stanza);
    for (const line of off)
      verse.querySelector(`[data-word="${line.words[0].start}"]`).closest("tr").classList.add("off-count");
    const isEven = stanza.fits && !off.length;
    const content = element(
      "div",
      {},
      chant?.readings.length > 1 ? stepper(chant) : "",
      element("span", { class: isEven ? "verdict even" : "verdict" }, verdict(stanza, off)),
      chant && !isEven ? element("button", { "data-chant": chant.word, "data-step": 0 }, message("bars.mend")) : "",
    );
    const cell = element("td", { class: "aside", colspan: 12 }, element("div", {}, content));
    verse.prepend(element("tr", { class: "tally" }, cell));
  }
}

function verdict(stanza, off) {
  const { beats, fits } = stanza;
  const lines = off.map((line) => spokenLines(stanza).indexOf(line) + 1).join(", ");
  if (off.length) return message("bars.off_count", { count: off.length, lines });
  if (fits) return message("bars.even", { count: beats });
  return beats % BAR
    ? message("bars.short", { count: beats, missing: BAR - (beats % BAR) })
    : message("bars.odd", { count: beats / BAR });
}

export function rhythmName({ readings }, rank) {
  return rank === null ? message("rhythm.own") : message("rhythm", { rank: rank + 1, count: readings.length });
}

function stepper(chant) {
  const button = (step, name, sign) =>
    element("button", { "data-chant": chant.word, "data-step": step, "aria-label": message(name) }, sign);
  return element(
    "span",
    { class: "stepper" },
    button(-1, "rhythm.previous", "‹"),
    rhythmName(chant, chant.rank),
    button(1, "rhythm.next", "›"),
  );
}
