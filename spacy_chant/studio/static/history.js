// Undo and Redo, by button and by key.

import { byId, enable } from "./dom.js";
import * as lesson from "./lesson.js";
import { reporting } from "./notice.js";
import * as work from "./work.js";

const undo = reporting(() => (!work.canUndo() && lesson.canGoBack() ? lesson.goBack() : work.undo()));

const isBoxAway = () => document.querySelector("dialog[open], .big") !== null;

byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", work.redo);

document.addEventListener("keydown", (event) => {
  const travel = { z: event.shiftKey ? work.redo : undo, y: work.redo }[event.key?.toLowerCase()];
  if (!travel || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (isBoxAway()) return;
  event.preventDefault();
  travel();
});

byId("text").addEventListener("beforeinput", (event) => {
  const travel = { historyUndo: undo, historyRedo: work.redo }[event.inputType];
  if (!travel) return;
  event.preventDefault();
  if (!isBoxAway()) travel(); // the browser's own Undo reaches the box from anywhere
});

work.onChange(() => {
  enable(byId("undo"), work.canUndo() || lesson.canGoBack());
  enable(byId("redo"), work.canRedo());
});
