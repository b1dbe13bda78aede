// Draw an answer: the renderer's marks, with the pins on them, as buttons.

import { byId, element, plural } from "./dom.js";
import { showMarkup } from "./markup.js";
import { inStyle } from "./pins.js";
import { spellingOf } from "./spelling.js";
import { addTallies } from "./tally.js";

export const sheet = byId("sheet");
const LEVELS = { 3: "phrase stress", 4: "sentence stress" };

/** A spot is what a click lands on: a syllable, or the gap, rest or slash after a word. */
export function spotOf(target) {
  const drawn = target.closest("[data-word]");
  if (!drawn) return null;
  const part = ["syllable", "rest", "slash", "gap"].find((name) => drawn.classList.contains(name));
  return { part, word: Number(drawn.dataset.word), syllable: Number(drawn.dataset.syllable ?? 0) };
}

export function draw(answer) {
  showMarkup(sheet, answer.html);
  sheet.hidden = !answer.words.size;
  byId("empty").hidden = !sheet.hidden;

  const drawn = new Map([...answer.words.keys()].map((start) => [start, []]));
  for (const each of sheet.querySelectorAll("[data-word]")) drawn.get(Number(each.dataset.word)).push(each);
  const unused = new Set(answer.unused.map(({ pin }) => pin));
  const pins = answer.draft.pins.filter((pin, age) => !unused.has(age) && inStyle(answer.draft)(pin));
  const flag = (pin, name) =>
    showing(pin, drawn.get(pin.word) ?? []).forEach((each) => each.classList.add(name));
  for (const pin of pins) flag(pin, pin.written ? "written" : "pinned");
  for (const { readings, rank } of answer.chants) readings[rank].pins.forEach((pin) => flag(pin, "differs"));
  for (const [start, parts] of drawn) label(parts, answer.words.get(start), answer.draft);

  addTallies(sheet, answer);
  count(
    pins,
    answer.chants.some((chant) => chant.rank),
  );
}

/** Those of a word's elements that show a pin. */
function showing(pin, parts) {
  const having = (name) => parts.filter((each) => each.classList.contains(name));
  if (pin.kind === "rests" || pin.kind === "boundary") {
    const marks = having(pin.kind === "rests" ? "rest" : "slash");
    return marks.length ? marks : having("gap");
  }
  return having("syllable").filter((_, index) => (pin.syllable ?? index) === index);
}

function label(parts, word, draft) {
  const isRespelt = spellingOf(draft, word.text) !== undefined;
  for (const each of parts) {
    const { part, syllable } = spotOf(each);
    if (part === "gap") continue;
    const names = [{ rest: `clap after ${word.text}`, slash: `pause after ${word.text}` }[part]];
    if (part === "syllable") {
      const { text, beat, level } = word.syllables[syllable];
      names[0] = word.syllables.length > 1 ? `${text} in ${word.text}` : word.text;
      names.push(beat === null ? LEVELS[level] : "beat");
      each.classList.toggle("respelt", isRespelt);
      if (word.guessed) each.title = "This is a guess. Use “Pronunciation” to change it.";
    }
    names.push(each.classList.contains("pinned") && "pinned");
    each.setAttribute("role", "button");
    each.setAttribute("aria-label", names.filter(Boolean).join(", "));
    each.tabIndex = -1;
  }
}

function count(pins, hasChoices) {
  const own = pins.filter((pin) => !pin.written).length;
  const sample = own ? element("span", { class: "pin-sample" }, plural(own, "pin")) : "";
  const fromFile = own < pins.length ? " Black marks are from your file, and stay as written." : "";
  const note = own
    ? " Pins stay. The other marks follow them."
    : "Your changes will be blue. They are called pins.";
  byId("pin-count").replaceChildren(sample, fromFile || note);
  byId("clear").hidden = !pins.length && !hasChoices;
}
