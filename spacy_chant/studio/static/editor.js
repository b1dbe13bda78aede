// The text box. One history serves the text and the pins, so the box's own is not used.

import { byId } from "./dom.js";
import { changed, forgetWaiting, withText } from "./edits.js";
import * as lesson from "./lesson.js";
import { message } from "./messages.js";
import { notify } from "./notice.js";
import { sheet } from "./sheet.js";
import { replaces } from "./texts.js";
import * as work from "./work.js";

const TYPING_PAUSE = 1200; // ms: keys closer together than this are undone together
const MOST = 0.8; // of a text: an edit that takes more may be bringing another
const [box, paper] = ["text", "paper"].map(byId);

let last = null; // the last key: { action, caret, time, draft }
let continues = false;
let isReplacing = false;

/** Only what differs is replaced, so the caret ends where the change is. */
export function showText(text) {
  if (box.value === text) return;
  const { from, to } = changed(box.value, text, box.value.length - box.selectionEnd);
  box.setRangeText(text.slice(from, to + text.length - box.value.length), from, to, "end");
}

/** Bring the marks of the word at the caret into sight, without moving the text box. */
export function followCaret() {
  if (document.activeElement !== box) return;
  const caret = [...box.value.slice(0, box.selectionEnd)].length;
  const syllables = [...sheet.querySelectorAll(".syllable")];
  const near = syllables.findLast((each) => Number(each.dataset.word) <= caret) ?? syllables[0];
  if (!near) return;
  const [word, frame] = [near.getBoundingClientRect(), paper.getBoundingClientRect()];
  const isInSight = word.top - word.height > frame.top && word.bottom < frame.bottom;
  if (!isInSight) paper.scrollTop += word.top - (frame.top + frame.bottom) / 2;
}

/** Typing and rubbing out go in runs. Anything else, such as pasting, is a step of its own. */
const actionOf = ({ inputType = "" }) => inputType.match(/^(insert)(Text|LineBreak|Comp)|^(delete)Content/)?.[0][0];

box.addEventListener("beforeinput", (event) => {
  const { selectionStart: start, selectionEnd: end } = box;
  const isNext = event.isComposing || (start === end && end === last?.caret);
  const isSoon = last?.draft === work.draft && performance.now() - last.time < TYPING_PAUSE;
  continues = isNext && isSoon && last.action !== undefined && last.action === actionOf(event);
});

box.addEventListener("input", (event) => {
  if (box.value === work.draft.text) return; // several lines that are put in at once tell of each
  const [old, next] = [lesson.name(), withText(work.draft, box.value, box.selectionEnd)];
  const { from, to } = changed(work.draft.text, next.text, Infinity);
  isReplacing = to - from > MOST * work.draft.text.length && replaces(next.text, work.draft.text);
  if (isReplacing) {
    // Another text is another lesson, or this one's file would be written over.
    lesson.start({ text: next.text });
    if (old) notify(message("lesson.replaced", { name: old }));
  } else work.change(next, { continues });
  last = { action: actionOf(event), caret: box.selectionEnd, time: performance.now(), draft: work.draft };
  continues = isReplacing = false;
});

for (const type of ["keyup", "click"]) box.addEventListener(type, followCaret);
// A whole text that is cut may be pasted back, so its pins go on waiting.
work.onChange((isEdit) => isEdit || isReplacing || forgetWaiting());
