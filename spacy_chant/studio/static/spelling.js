// The dialog that corrects how a word is said: "HA-ru-ki", "live=/laɪv/" or "101=a hundred and one".

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import { message } from "./messages.js";
import { without } from "./pins.js";
import * as work from "./work.js";

const [dialog, input, choices, fault] = ["say", "say-input", "say-strong", "say-fault"].map(byId);
const { way, reach } = dialog.querySelector("form").elements;
let word, words; // the one asked about, and all by their starts
let typed; // what stands in the box for each way

const folded = (text) =>
  text
    .split("=")[0]
    .normalize("NFKD")
    .replace(/[-\p{M}]|\.$/gu, "")
    .replaceAll("’", "'")
    .toLowerCase();
const fits = (spelling, text) => [text, text.replace(/['’](s|ll|d)$/i, "")].map(folded).includes(folded(spelling));
const parts = () => input.value.split(/[-\s]+/).filter(Boolean);
const strong = () => Number(choices.querySelector(":checked")?.value ?? 0);
const ownPin = (draft, { start }) => draft.pins.find((pin) => pin.kind === "say" && pin.word === start);

export const spellingOf = (draft, asked) =>
  ownPin(draft, asked)?.value ?? draft.say.find((spelling) => fits(spelling, asked.text));

export function askSpelling(asked, all) {
  [word, words] = [asked, all];
  const present = spellingOf(work.draft, word);
  const [, sounds, others] = present?.match(/=(?:\/(.*)\/|(.*))$/) ?? [];
  const syllables = word.syllables.map(({ text }) => text.replaceAll("-", ""));
  const isSpeltOut = folded(syllables.join("")) !== folded(word.text); // as "Mr" and "25" are
  const hasLetters = /^[\p{L}\p{M}'’-]+$/u.test(word.text);
  typed = { syllables: isSpeltOut ? word.text : syllables.join("-"), sounds: sounds ?? "", words: others ?? "" };
  way[0].parentElement.hidden = !hasLetters;
  way.value = sounds ? "sounds" : others || isSpeltOut || !hasLetters ? "words" : "syllables";

  // A name is said in one way throughout, but "record" may not be.
  const count = [...words.values()].filter(({ text }) => fits(word.text, text)).length;
  const isShared = present ? !ownPin(work.draft, word) : count === 1 || word.guessed;
  reach.value = isShared ? "everywhere" : "here";
  byId("say-everywhere").textContent = message("say.everywhere", { count });
  byId("say-title").textContent = message("say.title", { word: word.text });
  byId("say-reset").hidden = !present;
  showWay();
  dialog.showModal();
  input.focus();
}

function showWay() {
  input.value = typed[way.value];
  byId("say-help").textContent = message(`say.help.${way.value}`);
  choices.parentElement.hidden = way.value !== "syllables";
  offerParts(word.phones.replace(/\D/g, "").indexOf("1"));
}

function offerParts(chosen) {
  fault.textContent = "";
  choices.replaceChildren(
    ...parts().map((part, index, all) => {
      const radio = element("input", { type: "radio", name: "strong", value: index });
      radio.checked = index === Math.min(Math.max(chosen, 0), all.length - 1);
      return element("label", {}, radio, part.toLowerCase());
    }),
  );
}

function spelling() {
  const given = input.value.normalize("NFC").replace(/[/[\]{},=]/g, "").trim();
  if (way.value !== "syllables") return `${word.text}=${way.value === "sounds" ? `/${given}/` : given}`;
  return parts()
    .map((part, index) => (index === strong() ? part.toUpperCase() : part.toLowerCase()))
    .join("-");
}

/** With no spelling, the word goes back to its usual way. */
async function save(...spellings) {
  const isShared = reach.value === "everywhere" || (!spellings.length && !ownPin(work.draft, word));
  const isUse = (pin) => (isShared ? fits(word.text, words.get(pin.word)?.text ?? "") : pin.word === word.start);
  // Pins on the word's old syllables, and its old spellings, would hide the new stress.
  const draft = without(work.draft, (pin) => isUse(pin) && (pin.syllable != null || pin.kind === "say"));
  const next = isShared
    ? { ...draft, say: [...draft.say.filter((old) => !fits(old, word.text)), ...spellings] }
    : { ...draft, pins: [...draft.pins, ...spellings.map((value) => ({ word: word.start, kind: "say", value }))] };
  try {
    await api.mark(next, {});
  } catch (error) {
    fault.textContent = error.message;
    return;
  }
  dialog.close();
  work.change(next);
}

input.addEventListener("input", () => {
  typed[way.value] = input.value;
  offerParts(strong());
});
byId("say-way").addEventListener("change", showWay);
byId("say-cancel").addEventListener("click", () => dialog.close());
byId("say-reset").addEventListener("click", () => save());
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (folded(spelling()) === folded(word.text)) save(spelling());
  else fault.textContent = message("say.keep_letters", { word: word.text });
});
