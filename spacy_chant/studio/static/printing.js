// Printing. The browser's own command prints the marks on the screen, and a handout is printed only once.

import * as api from "./api.js";
import { byId } from "./dom.js";
import * as marking from "./marking.js";
import { showMarkup } from "./markup.js";
import { onChoice } from "./menus.js";
import { look } from "./settings.js";
import * as work from "./work.js";

const printout = byId("printout");
let hasHandout = false;

onChoice("print-menu", async ({ layout, style = work.draft.style }) => {
  showMarkup(printout, (await api.mark({ ...work.draft, style }, look(style, layout))).html);
  hasHandout = true;
  window.print();
});

// A phone's browser may never say that printing is over.
for (const type of ["afterprint", "pointerdown", "keydown"]) addEventListener(type, () => (hasHandout = false));

addEventListener("beforeprint", () => {
  if (hasHandout || !marking.drawn) return;
  showMarkup(printout, marking.drawn.html);
  for (const aid of printout.querySelectorAll(".doubtful, .guessed")) {
    aid.closest(".legend > span")?.remove();
    aid.classList.remove("doubtful", "guessed");
  }
});
