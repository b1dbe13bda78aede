// Bring over the work of the earlier page, which kept one history in the browser for all its texts.

import { attempt } from "./browser.js";
import { flush, isSaved, newLesson, save } from "./saving.js";
import { replaces, titleOf } from "./texts.js";
import { completed } from "./work.js";

const [WORK, SETTINGS] = ["spacy-chant.1.work", "spacy-chant.1.settings"];

/** Gives the lesson that this tab was showing, if any. Nothing is removed until it is kept elsewhere. */
export async function bringOver() {
  let shown = null;
  const stores = attempt(() => [sessionStorage, localStorage]) ?? [];
  for (const store of stores) {
    const [saved, settings] = [WORK, SETTINGS].map((name) => attempt(() => JSON.parse(store.getItem(name))));
    if (!saved?.draft) continue;
    const lessons = lessonsIn(saved, settings ?? {});
    const isKept = lessons.map(save).every(Boolean);
    await flush();
    if (isKept || lessons.every(isSaved)) store.removeItem(WORK);
    shown ??= lessons.at(-1);
  }
  return shown;
}

/** A lesson for each text that only Undo or Redo could reach, and last the whole history. */
function lessonsIn(saved, settings) {
  const [past, future] = [saved.past ?? [], saved.future ?? []].map((steps) => steps.map(completed));
  const draft = completed(saved.draft);
  const steps = [...past, draft, ...future.toReversed()];
  const isLastOfItsText = ({ text }, at) => replaces(steps[at + 1]?.text ?? "", text);
  const others = steps.filter((step, at) => isLastOfItsText(step, at) && replaces(draft.text, step.text));
  const works = [...others.map((other) => ({ draft: other })), { draft, past, future }];
  return works.map((work) => newLesson({ title: titleOf(work.draft.text), work: { ...work, settings } }));
}
