// Draw an answer: the renderer's marks, with the pins on them, as buttons.

import { byId, element } from "./dom.js";
import { showMarkup } from "./markup.js";
import { message, sharedMessage } from "./messages.js";
import { inStyle, isOwn, PHRASE_STRESS } from "./pins.js";
import { reasonsOf } from "./reasons.js";
import { spellingOf } from "./spelling.js";
import { spotOf } from "./spots.js";
import { addTallies } from "./tally.js";

export const sheet = byId("sheet");

export function draw(answer) {
  showMarkup(sheet, answer.html);
  sheet.hidden = !answer.words.size;
  byId("empty").hidden = !sheet.hidden;
  byId("changes").textContent = "";

  if (document.body.classList.contains("big")) return; // a class sees only the marks

  const drawn = Map.groupBy(sheet.querySelectorAll("[data-word]"), (each) => Number(each.dataset.word));
  const unused = new Set(answer.unused.map(({ pin }) => pin));
  const pins = answer.draft.pins.filter((pin, age) => !unused.has(age) && inStyle(answer.draft.style)(pin));
  const flag = (pin, name) =>
    showing(pin, drawn.get(pin.word) ?? []).forEach((each) => each.classList.add(name));
  for (const pin of pins) if (!pin.chosen) flag(pin, pin.written ? "written" : "pinned");
  for (const { readings, rank } of answer.chants) readings[rank]?.pins.forEach((pin) => flag(pin, "differs"));
  for (const [start, parts] of drawn) label(parts, answer.words.get(start), answer.draft);

  addTallies(sheet, answer);
  count(pins);
  byId("strays").hidden = !answer.unused_say.length;
  byId("strays").firstElementChild.textContent = message("say.strays", { words: answer.unused_say.join(", ") });
}

/** Those of a word's elements that show a pin. */
function showing(pin, parts) {
  const having = (name) => parts.filter((each) => each.classList.contains(name));
  if (pin.kind === "rests" || pin.kind === "boundary") {
    const marks = having(pin.kind === "rests" ? "rest" : "slash");
    return marks.length ? marks : having("gap");
  }
  if (pin.kind === "tone" && having("tone").length) return having("tone");
  return having("syllable").filter((_, index) => (pin.syllable ?? index) === index);
}

function label(parts, word, draft) {
  const isRespelt = spellingOf(draft, word) !== undefined;
  for (const each of parts) {
    const { part = "gap", syllable } = spotOf(each) ?? {};
    if (part === "gap" || part === "tone") continue;
    const { text, beat, level } = word.syllables[syllable];
    const isWhole = part === "syllable" && word.syllables.length === 1;
    const names = [isWhole ? word.text : message(`spot.${part}`, { word: word.text, syllable: text })];
    if (part === "syllable") {
      if (beat !== null) names.push(sharedMessage("legend.beat"));
      if (level >= PHRASE_STRESS) names.push(sharedMessage(`legend.level${level}`));
      if (level >= PHRASE_STRESS) names.push(sharedMessage(`legend.${word.tone}`), reasonsOf(word));
      each.classList.toggle("respelt", isRespelt);
      if (word.guessed) each.title = message("say.guessed");
    }
    if (each.classList.contains("pinned")) names.push(message("spot.pinned"));
    each.setAttribute("role", "button");
    each.setAttribute("aria-label", names.filter(Boolean).join(", "));
    each.tabIndex = -1;
  }
}

function count(pins) {
  const own = pins.filter(isOwn).length;
  const sample = own ? element("span", { class: "pin-sample" }, message("pins.count", { count: own })) : "";
  const note = pins.some((pin) => pin.written) ? "written" : own ? "some" : "none";
  byId("pin-count").replaceChildren(sample, " ", element("span", { class: "note" }, message(`pins.${note}`)));
  byId("clear").hidden = !pins.length;
}
