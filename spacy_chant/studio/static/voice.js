// The model's voice, a part of the text at a time, and the speaker that all sound comes out of.

import * as api from "./api.js";

const KEPT_PARTS = 4;

let context = null;
const recent = new Map(); // parts that may be played again

/** Call it during a click, or a tablet keeps the sound off. */
export function speaker() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

export async function partAt(draft, sound, start, signal) {
  const key = JSON.stringify([draft, sound, start]);
  if (recent.has(key)) return recent.get(key);
  const { wav, ...part } = await api.audio(draft, sound, start, signal);
  part.buffer = await context.decodeAudioData(wav.buffer);
  if (!part.notice) recent.set(key, part);
  if (recent.size > KEPT_PARTS) recent.delete(recent.keys().next().value);
  return part;
}

/** Resolves when the stretch ends, or the signal stops it. */
export function sounded(buffer, start, end, signal) {
  signal.throwIfAborted();
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(0, start, end - start);
  signal.addEventListener("abort", () => source.stop());
  return new Promise((resolve) => (source.onended = resolve));
}
