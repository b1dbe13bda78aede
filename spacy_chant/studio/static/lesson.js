// Which lesson is open in this tab.

import * as api from "./api.js";
import * as browser from "./browser.js";
import { byId } from "./dom.js";
import { bringOver } from "./earlier.js";
import { message } from "./messages.js";
import { notify, warn } from "./notice.js";
import * as saving from "./saving.js";
import * as settings from "./settings.js";
import { isScrap, titleOf } from "./texts.js";
import * as work from "./work.js";

let lesson = saving.newLesson();
let isNamed = false; // until it is, a new lesson's name follows its first line
let previous = null; // what a new lesson took the place of, which Undo goes back to
let shownFault = null;

export const name = () => lesson.name;
export const title = () => lesson.name ?? lesson.title ?? titleOf(work.draft.text);
export const canGoBack = () => previous !== null;
const present = () => ({ ...work.snapshot(), settings: settings.chosen() });

function enter(next, named, from = null) {
  [lesson, isNamed, previous] = [next, named, from];
  settings.load(lesson.work.settings);
  work.load(lesson.work);
  showState();
}

function changed() {
  if (!lesson.name && !lesson.serial && !work.draft.text.trim()) return;
  if (!isNamed && work.draft.text.trim()) lesson.title = titleOf(work.draft.text);
  else if (lesson.name) delete lesson.title;
  saving.save(Object.assign(lesson, { work: present(), serial: lesson.serial + 1 }));
}

/** A new lesson. An example is not saved until it is changed. */
export function start(fields, { title, isExample = false } = {}) {
  const from = { lesson: Object.assign(lesson, { work: present() }), isNamed };
  const fresh = { draft: { style: work.draft.style, ...fields }, settings: settings.chosen() };
  enter(saving.newLesson({ title, work: fresh }), Boolean(title), work.draft.text ? from : previous);
  if (!isExample) changed();
}

/** The new lesson stays in the list with its text, unless it was only a slip of the keys. */
export async function goBack() {
  const left = lesson;
  while (!work.draft.text.trim() && work.canRedo()) work.redo();
  const isSlip = isScrap(work.draft.text) && !isNamed;
  enter(previous.lesson, previous.isNamed);
  await saving.flush();
  if (isSlip && left.name) await api.lesson("delete", { name: left.name });
}

export async function open(wanted) {
  await saving.flush();
  show(await api.lesson("open", { name: wanted }));
}

function show({ edited, ...fields }) {
  enter(saving.newLesson(fields), true);
  if (edited) notify(message("lesson.edited"));
}

export async function rename(old, to) {
  await saving.flush();
  const renamed = await api.lesson("rename", { name: old, to });
  if (old === lesson.name) await open(renamed.name);
}

/** Gives its name among the deleted lessons. */
export async function remove(old) {
  await saving.flush();
  const removed = await api.lesson("delete", { name: old });
  if (old === lesson.name) enter(saving.newLesson({ work: { draft: {}, settings: settings.chosen() } }), false);
  previous = null;
  return removed.name;
}

/** Save what a closed tab left, and go on where this one was. Whether there was anything to go on with. */
export async function resume() {
  const [place, left] = [browser.lastPlace(), browser.allUnsaved()];
  left.forEach(saving.save);
  await saving.flush();
  const own = (await bringOver()) ?? left.find(({ writer }) => writer === place?.writer);
  if (own && !saving.isSaved(own)) {
    saving.abandon(own); // for a writer of its own, as another tab may still have this one
    enter(saving.newLesson(own), Boolean(own.name));
    changed();
    return true;
  }
  try {
    const names = (await api.lessons()).lessons.map((each) => each.name);
    if (names.length) await open(names.find((each) => each === (own ?? place)?.name) ?? names[0]);
    return names.length > 0;
  } catch (error) {
    warn((shownFault = error.message));
    return false;
  }
}

/** Take up what another tab or program has saved. */
async function catchUp() {
  const seen = { ...lesson };
  if (!seen.name || !saving.isSaved(lesson)) return;
  const stored = await api.lesson("open", { name: seen.name }).catch(() => seen);
  const isUntouched = lesson.writer === seen.writer && lesson.serial === seen.serial;
  if (isUntouched && stored.revision !== seen.revision) show(stored);
}

function showState() {
  const state = saving.isSaved(lesson) ? (lesson.name ? "saved" : "new") : saving.fault ? "failed" : "saving";
  byId("saved").dataset.state = state;
  byId("saved").textContent = message(`lesson.${state}`);
  byId("lesson-name").textContent = lesson.name ?? message("text");
  document.title = lesson.name ?? "spacy-chant";
  browser.keepPlace(lesson);
}

saving.onProgress((saved, receipt) => {
  const advice = message(saving.isAtRisk() ? "lesson.at_risk" : "lesson.waiting");
  const fault = saving.fault && `${saving.fault.message} ${advice}`;
  if (receipt?.copied) {
    shownFault = null;
    warn(message("lesson.copied", receipt));
  } else if (!receipt && fault !== shownFault) warn((shownFault = fault));
  showState();
});
work.onChange((isEdit) => isEdit && changed());
settings.onChange(changed);
addEventListener("focus", catchUp);
