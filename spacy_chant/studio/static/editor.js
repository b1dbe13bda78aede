// Where a text comes from: typing, a file or an example.

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import { withText } from "./edits.js";
import { reporting } from "./notice.js";
import * as work from "./work.js";

const [box, picker] = ["text", "file"].map(byId);

export function showText(text) {
  if (box.value !== text) box.value = text;
}

/** Undo brings the earlier work back. */
const start = (fields) => work.change({ ...work.BLANK, style: work.draft.style, ...fields });

box.addEventListener("input", () =>
  work.change(withText(work.draft, box.value, box.selectionEnd), { typing: true }),
);

byId("new").addEventListener("click", () => {
  start({});
  box.focus();
});

byId("open").addEventListener("click", () => picker.click());
picker.addEventListener(
  "change",
  reporting(async () => {
    const [file] = picker.files;
    picker.value = ""; // or the same file could not be chosen twice
    if (file) start(await api.open(file));
  }),
);

document.addEventListener(
  "dragover",
  (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
document.addEventListener(
  "drop",
  reporting(async (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    start(await api.open(file));
  }),
);

/** Fill the menu, and give the first example as a draft. */
export async function offerExamples() {
  const examples = await api.examples();
  for (const { name, text, style } of examples) {
    const button = element("button", {}, name, element("small", {}, style === "chant" ? "Chant" : "Reading"));
    button.addEventListener("click", () => start({ text, style }));
    byId("examples").lastElementChild.append(button);
  }
  return { ...work.BLANK, text: examples[0].text, style: examples[0].style };
}
