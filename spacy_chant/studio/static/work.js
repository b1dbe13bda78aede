// The draft and its history. A draft is never changed in place, and it is what the API takes.

import { keep, recall } from "./storage.js";

const REMEMBERED = 200;
const KEPT = 20; // steps of the history that outlast a reload
const TYPING_PAUSE = 1200; // ms: keys closer together than this are undone together

export const BLANK = { text: "", style: "chant", pace: null, pins: [], say: [], choices: [], comments: [] };

const saved = recall("work");
let { past = [], future = [] } = saved ?? {};
let lastKey = -Infinity;
const listeners = [];

export let draft = { ...BLANK, ...saved?.draft };
export const isFirstVisit = !saved;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const onChange = (listener) => listeners.push(listener);

/** Replace the draft, leaving no step to undo. */
export function amend(next) {
  draft = next;
  for (const listener of listeners) listener();
  // Much typing must not push out the work that an example or a file replaced, so only big drafts keep less.
  const steps = draft.text.length + 50 * draft.pins.length < 10_000 ? REMEMBERED : KEPT;
  keep("work", { draft, past: past.slice(-steps), future: future.slice(-steps) }, { draft });
}

export function change(next, { typing = false } = {}) {
  if (!typing || performance.now() - lastKey > TYPING_PAUSE) past = [...past.slice(-REMEMBERED), draft];
  lastKey = typing ? performance.now() : -Infinity;
  future = [];
  amend(next);
}

function travel(from, to) {
  if (!from.length) return;
  lastKey = -Infinity;
  to.push(draft);
  amend(from.pop());
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Take back the last change as if it had never been made. */
export const retract = () => travel(past, []);
