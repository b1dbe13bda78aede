// The keyboard's place in the sheet. The sheet is one stop for Tab, and the arrows move inside it.

import { sheet } from "./sheet.js";
import { spotOf } from "./spots.js";

let place = []; // selectors for the element that the cursor is on, and then for what may stand in for it

const stops = () => [...sheet.querySelectorAll('[role="button"]')];

/** Redraw the sheet, and put the cursor back. */
export function keepingPlace(redraw) {
  const focused = sheet.contains(document.activeElement) ? document.activeElement : null;
  const focusVisible = focused?.matches(":focus-visible");
  redraw();
  const stop = place.map((selector) => sheet.querySelector(selector)).find(Boolean) ?? stops()[0];
  if (stop) stop.tabIndex = 0;
  const { chant, step } = focused?.dataset ?? {};
  const button = step && sheet.querySelector(`[data-chant="${chant}"][data-step="${step}"]`);
  if (focused) (button || stop)?.focus({ preventScroll: true, focusVisible });
}

sheet.addEventListener("focusin", ({ target }) => {
  const spot = spotOf(target);
  if (!spot) return;
  for (const stop of sheet.querySelectorAll('[tabindex="0"]')) stop.tabIndex = -1;
  target.tabIndex = 0;
  const word = `[data-word="${spot.word}"]`;
  const exact = spot.part === "syllable" ? `[data-syllable="${spot.syllable}"]` : `.${spot.part}`;
  place = [word + exact, `${word}.syllable`];
});

sheet.addEventListener("keydown", (event) => {
  const all = stops();
  const at = all.indexOf(event.target);
  if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  const moves = {
    ArrowLeft: () => all[at - 1],
    ArrowRight: () => all[at + 1],
    ArrowUp: () => nearestInNextRow(event.target, all.slice(0, at).reverse()),
    ArrowDown: () => nearestInNextRow(event.target, all.slice(at + 1)),
    Home: () => all[0],
    End: () => all.at(-1),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]()?.focus();
});

function nearestInNextRow(start, candidates) {
  const origin = start.getBoundingClientRect();
  const sameRow = (a, b) => Math.abs(a.bottom - b.bottom) < origin.height / 2;
  let best = null;
  for (const stop of candidates) {
    const box = stop.getBoundingClientRect();
    if (sameRow(box, origin)) continue;
    if (best && !sameRow(box, best.box)) break;
    const distance = Math.abs(box.left - origin.left);
    if (!best || distance < best.distance) best = { stop, box, distance };
  }
  return best?.stop;
}
