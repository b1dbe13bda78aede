// Printing and downloads.

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import * as marking from "./marking.js";
import { showMarkup } from "./markup.js";
import { reporting } from "./notice.js";
import { recording } from "./player.js";
import { look } from "./settings.js";
import * as work from "./work.js";

const printout = byId("printout");

function onChoice(menu, act) {
  byId(menu).addEventListener(
    "click",
    reporting(async ({ target }) => {
      const button = target.closest("button");
      if (!button) return;
      if (!work.draft.text.trim()) throw new Error("Type some English first.");
      await act(button.dataset, look(work.draft.style, button.dataset.layout));
    }),
  );
}

onChoice("print-menu", async (_, options) => {
  showMarkup(printout, (await api.mark(work.draft, options)).html);
  window.print();
});

// The browser's own Print command gets the marks on the screen, without the pins and buttons.
addEventListener("beforeprint", () => {
  if (!printout.hasChildNodes() && marking.answer?.html) showMarkup(printout, marking.answer.html);
});
work.onChange(() => printout.replaceChildren());
byId("marks").addEventListener("change", () => printout.replaceChildren());

onChoice("download-menu", async ({ format, layout }, options) => {
  const name = fileName(work.draft.text) + (layout ? `-${layout}` : "");
  if (format === "wav")
    return save(new Blob([(await recording()).wav], { type: "audio/wav" }), `${name}.wav`);
  const response = await api.exported(work.draft, format, options);
  const [suffix] = response.headers.get("Content-Disposition").match(/\.\w+/);
  // A browser adds ".txt" to a file of plain text whose ending it doesn't know.
  save(new Blob([await response.blob()], { type: "application/octet-stream" }), name + suffix);
});

/** The first words of the first line. */
function fileName(text) {
  const words = text
    .trim()
    .split("\n")[0]
    .replace(/^\S+:|['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["chant"];
  return words.slice(0, 5).join("-").toLowerCase().slice(0, 60);
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
