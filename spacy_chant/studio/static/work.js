// The open lesson's draft and its history. A draft is never changed in place, and it is what the API takes.

const REMEMBERED = 200;
const ROOM = 600_000; // characters of history that are saved, each way
const PIN_SIZE = 60;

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

/** A saved draft may lack fields. An older one's choices have more than the API takes. */
export function completed(saved) {
  const choices = (saved.choices ?? []).map(({ word, rank }) => ({ word, rank }));
  return { ...BLANK, ...saved, choices };
}

let [past, future] = [[], []];
const listeners = [];

export let draft = BLANK;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** The listener is told whether the draft was edited, rather than loaded. */
export const onChange = (listener) => listeners.push(listener);

function show(next, isEdit) {
  draft = next;
  for (const listener of listeners) listener(isEdit);
}

export function load(work) {
  [past, future] = [work.past ?? [], work.future ?? []].map((steps) => steps.map(completed));
  show(completed(work.draft), false);
}

export const snapshot = () => ({ draft, past: nearest(past), future: nearest(future) });

/** As many steps as there is room for, and always one: it may be the work that an edited file replaced. */
function nearest(steps) {
  let size = 0;
  const tooFar = steps.findLastIndex(
    ({ text, pins }) => (size += text.length + PIN_SIZE * pins.length) > ROOM,
  );
  return steps.slice(Math.min(tooFar + 1, steps.length - 1));
}

/** Replace the draft, leaving no step to undo. */
export const amend = (next) => show(next, true);

/** continues: it is undone together with the change before. */
export function change(next, { continues = false } = {}) {
  if (!continues) past = [...past.slice(-REMEMBERED), draft];
  future = [];
  amend(next);
}

function travel(from, to) {
  if (!from.length) return;
  to.push(draft);
  amend(from.pop());
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Take back the last change as if it had never been made. */
export const retract = () => travel(past, []);
