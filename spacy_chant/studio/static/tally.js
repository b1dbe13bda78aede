// Whether each chant's bars come out even, and buttons to step through its rhythms.
// They go above it, where a rhythm with more rows can't move a button from under the pointer.

import { element, plural } from "./dom.js";

const EVEN = 8; // beats: two bars

export function addTallies(sheet, { view, chants }) {
  for (const verse of sheet.querySelectorAll("tbody[data-stanza]")) {
    const stanza = view.stanzas[verse.dataset.stanza];
    const first = stanza.lines.find((line) => line.words.length)?.words[0].start;
    const chant = chants.find(({ word }) => word === first);
    const content = element("div", {}, chant?.readings.length > 1 ? stepper(chant) : "", verdict(stanza));
    const cell = element("td", { class: "aside", colspan: 12 }, element("div", {}, content));
    verse.prepend(element("tr", { class: "tally" }, cell));
  }
}

function verdict({ beats, fits }) {
  const over = beats % EVEN;
  const advice = over < EVEN / 2 && beats > EVEN ? `Take away ${over}` : `Add ${EVEN - over}`;
  const words = fits
    ? `✓ ${beats} beats. The bars are even.`
    : `${plural(beats, "beat")}. ${advice} to make the bars even.`;
  return element("span", { class: fits ? "verdict even" : "verdict" }, words);
}

function stepper({ word, rank, readings }) {
  const button = (step, name, sign) =>
    element("button", { "data-chant": word, "data-step": step, "aria-label": name }, sign);
  return element(
    "span",
    { class: "stepper" },
    button(-1, "Previous rhythm", "‹"),
    `Rhythm ${rank + 1} of ${readings.length}`,
    button(1, "Next rhythm", "›"),
  );
}
