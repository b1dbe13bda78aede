// Play the draft a part at a time. Each part is fetched while the one before it plays.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { cue, light, showSecond } from "./light.js";
import { message, sharedMessage } from "./messages.js";
import { notify } from "./notice.js";
import { sound } from "./settings.js";
import * as work from "./work.js";

const LONG_WAIT = 6000; // ms
const BREATH = 0.3; // seconds
const KEPT_PARTS = 4;
const [button, tempo] = ["play", "bpm"].map(byId);

let context = null;
let playing = null; // the present try: { request, source, start, moment }
const recent = new Map(); // parts that the next Play may use again

function setState(state) {
  button.dataset.state = state;
  button.textContent = sharedMessage(state === "stopped" ? "home.play" : "home.stop");
}

function stop() {
  playing?.request.abort();
  playing?.source?.stop();
  playing = null;
  cue("");
  light(null);
  setState("stopped");
}

async function partAt(start, signal) {
  const asked = [work.draft, sound(work.draft.style), start];
  const key = JSON.stringify(asked);
  if (recent.has(key)) return recent.get(key);
  const { wav, ...part } = await api.audio(...asked, signal);
  part.buffer = await context.decodeAudioData(wav.buffer);
  if (!part.notice) recent.set(key, part);
  if (recent.size > KEPT_PARTS) recent.delete(recent.keys().next().value);
  return part;
}

/** Play from the part that holds `start`, and in it from the moment that `isFirst` finds. */
async function play(start = 0, isFirst = () => false) {
  stop();
  context ??= new AudioContext(); // during the click, or a tablet keeps it silent
  context.resume();
  const own = (playing = { request: new AbortController(), start });
  setState("waiting");
  const slow = setTimeout(() => playing === own && !own.source && cue(message("play.waiting")), LONG_WAIT);
  try {
    let coming = partAt(start, own.request.signal);
    while (coming) {
      const part = await coming;
      if (playing !== own) return;
      if (part.notice) notify(part.notice);
      coming = part.next === null ? null : partAt(part.next, own.request.signal);
      coming?.catch(() => {}); // it is reported when its turn comes
      await perform(own, part, (!own.source && part.timeline.find(isFirst)?.start) || opening(part));
    }
  } catch (error) {
    if (playing === own) notify(error.message);
  } finally {
    clearTimeout(slow);
    if (playing === own) stop();
  }
}

/** A chant starts with its count-in, and a reading just before its first word. */
const opening = ({ beats, timeline }) => (beats.length ? 0 : Math.max(timeline[0].start - BREATH, 0));

/** Resolves when the part ends or is stopped. */
function perform(own, part, offset) {
  const source = (own.source = new AudioBufferSourceNode(context, { buffer: part.buffer }));
  const began = context.currentTime - offset;
  source.connect(context.destination);
  source.start(0, offset);
  setState("playing");
  (function follow() {
    if (playing?.source !== source) return;
    own.moment = showSecond(part, context.currentTime - began - (context.outputLatency ?? 0)) ?? own.moment;
    requestAnimationFrame(follow);
  })();
  return new Promise((resolve) => (source.onended = resolve));
}

/** From a word's sentence, or in a chant from its line. The first line keeps its count-in. */
export function playFrom({ start, line }) {
  play(start, (moment, index, all) => index > 0 && moment.word >= line && all[0].word < line);
}

function goOn({ start, moment }) {
  const isSame = (other) => ["kind", "word", "index"].every((field) => other[field] === moment?.[field]);
  play(moment?.word ?? start, isSame);
}

function showTempo() {
  tempo.nextElementSibling.textContent = tempo.value;
  tempo.setAttribute("aria-valuetext", message("play.tempo", { bpm: tempo.value }));
}

button.addEventListener("click", () => (playing ? stop() : play()));
tempo.addEventListener("input", showTempo);
button.closest("footer").addEventListener("change", () => playing && goOn(playing));
work.onChange(stop);
work.onChange(showTempo);
