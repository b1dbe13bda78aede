// The dialog that corrects how a word is said. Its result, such as "HA-ru-ki", holds for every use of the word.

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import { notify } from "./notice.js";
import { settleChoices } from "./pins.js";
import * as work from "./work.js";

const [dialog, input, choices, fault] = ["say", "say-parts", "say-strong", "say-fault"].map(byId);
let word, words; // the one asked about, and all by their starts

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[-\p{M}]/gu, "")
    .replaceAll("’", "'")
    .toLowerCase();
const parts = () => input.value.split(/[-\s]+/).filter(Boolean);
const strong = () => Number(choices.querySelector(":checked")?.value ?? 0);

export const spellingOf = (draft, text) => draft.say.find((spelling) => folded(spelling) === folded(text));

export function askSpelling(asked, all) {
  if (!/^[\p{L}\p{M}'’-]+$/u.test(asked.text)) {
    return notify(`To change how “${asked.text}” is said, write it in words in your text.`);
  }
  [word, words] = [asked, all];
  const syllables = word.syllables.map(({ text }) => text.replaceAll("-", ""));
  const isSpeltOut = folded(syllables.join("")) !== folded(word.text); // as "Mr" is
  byId("say-word").textContent = word.text;
  byId("say-reset").hidden = !spellingOf(work.draft, word.text);
  input.value = isSpeltOut ? word.text : syllables.join("-");
  offerParts(word.phones.replace(/\D/g, "").indexOf("1"));
  dialog.showModal();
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

async function save(...spellings) {
  const draft = settleChoices(work.draft, () => true);
  const old = spellingOf(draft, word.text);
  const uses = (pin) => folded(words.get(pin.word)?.text ?? "") === folded(word.text);
  const next = {
    ...draft,
    say: [...draft.say.filter((spelling) => spelling !== old), ...spellings],
    // Pins on the word's old syllables, and spellings for one use, would hide the new stress.
    pins: draft.pins.filter((pin) => !uses(pin) || (pin.syllable == null && pin.kind !== "say")),
  };
  try {
    await api.mark(next, {});
  } catch (error) {
    fault.textContent = error.message;
    return;
  }
  dialog.close();
  work.change(next);
}

input.addEventListener("input", () => offerParts(strong()));
byId("say-cancel").addEventListener("click", () => dialog.close());
byId("say-reset").addEventListener("click", () => save());
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const spelling = parts()
    .map((part, index) => (index === strong() ? part.toUpperCase() : part.toLowerCase()))
    .join("-");
  if (folded(spelling) === folded(word.text)) save(spelling);
  else fault.textContent = `Keep the letters of “${word.text}”. Change only the hyphens.`;
});
