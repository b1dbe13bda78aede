// Get each change to the disk. Until it is there the browser keeps it, and it is sent again and again.
// A lesson here is what the API's `save` takes: { name, revision, title, writer, serial, work }.

import * as api from "./api.js";
import * as browser from "./browser.js";

const PAUSE = 400; // ms from a change to its saving
const RETRY = 1500;

const unsaved = new Set();
const listeners = [];
let timer = null;
let sending = Promise.resolve();
let isInBrowser = true;

/** Why the last try failed, or null. */
export let fault = null;
export const isSaved = (lesson) => !unsaved.has(lesson);
export const isAtRisk = () => unsaved.size > 0 && !isInBrowser;

/** The listener gets the lesson and its receipt, if one was saved. */
export const onProgress = (listener) => listeners.push(listener);
const tell = (...news) => listeners.forEach((listener) => listener(...news));

export const newLesson = (fields) => ({ name: null, ...fields, writer: crypto.randomUUID(), serial: 0 });

/** Whether the browser had room for it meanwhile. */
export function save(lesson) {
  unsaved.add(lesson);
  isInBrowser = browser.keepUnsaved(lesson);
  timer ??= setTimeout(flush, PAUSE);
  tell();
  return isInBrowser;
}

export function abandon(lesson) {
  unsaved.delete(lesson);
  browser.forgetUnsaved(lesson);
}

/** Resolves when every lesson has been tried. */
export function flush() {
  clearTimeout(timer);
  timer = null;
  return (sending = sending.then(sendAll));
}

async function sendAll() {
  let failure = null;
  for (const lesson of [...unsaved]) await send(lesson).catch((error) => (failure = error));
  fault = failure;
  if (unsaved.size) timer ??= setTimeout(flush, fault ? RETRY : PAUSE);
  tell();
}

async function send(lesson) {
  const { serial } = lesson;
  const receipt = await api.lesson("save", lesson);
  Object.assign(lesson, { name: receipt.name, revision: receipt.revision });
  if (lesson.serial === serial) abandon(lesson);
  else browser.keepUnsaved(lesson);
  tell(lesson, receipt);
}

addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden && flush());
