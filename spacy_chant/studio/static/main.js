// Join the parts: a change to the draft asks for new marks, and each answer is drawn.

import { keepingPlace } from "./cursor.js";
import { byId, enable } from "./dom.js";
import { offerExamples, showText } from "./editor.js";
import "./handouts.js";
import * as marking from "./marking.js";
import "./menus.js";
import { notify } from "./notice.js";
import { withNoPins } from "./pins.js";
import { draw, sheet } from "./sheet.js";
import { showTools } from "./tools.js";
import * as work from "./work.js";

function showDraft() {
  const { text, style, pace, beats } = work.draft;
  showText(text);
  showTools(style);
  document.body.dataset.style = style;
  byId("style").querySelector(`[value="${style}"]`).checked = true;
  byId("pace").value = pace ?? "";
  byId("beats").value = beats ?? "";
  enable(byId("undo"), work.canUndo());
  enable(byId("redo"), work.canRedo());
  notify(null);
  redraw();
}

function redraw() {
  sheet.setAttribute("aria-busy", true);
  marking.refresh();
}

marking.onAnswer((answer) => {
  sheet.classList.toggle("stale", Boolean(answer.error));
  if (answer.error) notify(answer.error);
  else keepingPlace(() => draw(answer));
  sheet.setAttribute("aria-busy", answer.draft !== work.draft);
});

byId("style").addEventListener("change", ({ target }) => work.change({ ...work.draft, style: target.value }));
byId("pace").addEventListener("change", ({ target }) =>
  work.change({ ...work.draft, pace: target.value || null }),
);
byId("beats").addEventListener("change", ({ target }) =>
  work.change({ ...work.draft, beats: Number(target.value) || null, choices: [] }),
);
byId("clear").addEventListener("click", () => work.change(withNoPins(work.draft)));
byId("undo").addEventListener("click", work.undo);
byId("redo").addEventListener("click", work.redo);
for (const id of ["chantMarks", "readingMarks"]) byId(id).addEventListener("change", redraw);
byId("big").addEventListener("click", ({ target }) => {
  target.setAttribute("aria-pressed", document.body.classList.toggle("big"));
  redraw();
});

// One history serves the text and the pins, so the text box's own is not used.
document.addEventListener("keydown", (event) => {
  const travel = { z: event.shiftKey ? work.redo : work.undo, y: work.redo }[event.key?.toLowerCase()];
  if (!travel || !(event.ctrlKey || event.metaKey) || event.altKey || byId("say").open) return;
  event.preventDefault();
  travel();
});
byId("text").addEventListener("beforeinput", (event) => {
  const travel = { historyUndo: work.undo, historyRedo: work.redo }[event.inputType];
  if (!travel) return;
  event.preventDefault();
  travel();
});

work.onChange(showDraft);
if (!work.isFirstVisit) showDraft();
const example = await offerExamples();
if (work.isFirstVisit && !work.canUndo()) work.amend(example);
