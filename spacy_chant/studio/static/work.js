// The draft and its history. A draft is never changed in place, and it is what the API takes.

import { keep, recall } from "./storage.js";

const REMEMBERED = 200;
const ROOM = 300_000; // characters of history that outlast a reload, each way
const PIN_SIZE = 60;
const TYPING_PAUSE = 1200; // ms: keys closer together than this are undone together

export const BLANK = {
  text: "",
  style: "chant",
  pace: null,
  beats: null,
  pins: [],
  say: [],
  choices: [],
  comments: [],
};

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
  keep("work", { draft, past: nearest(past), future: nearest(future) }, { draft });
}

/** As many steps as there is room for, and always one: it may be the work that a file replaced. */
function nearest(steps) {
  let size = 0;
  const tooFar = steps.findLastIndex(
    ({ text, pins }) => (size += text.length + PIN_SIZE * pins.length) > ROOM,
  );
  return steps.slice(Math.min(tooFar + 1, steps.length - 1));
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
