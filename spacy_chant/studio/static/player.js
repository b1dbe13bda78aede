// Play the draft, and light each syllable as it is heard.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { notify } from "./notice.js";
import { sound } from "./settings.js";
import { sheet } from "./sheet.js";
import * as work from "./work.js";

const LONG_WAIT = 6000; // ms
const AFTERGLOW = 0.12; // seconds that a syllable stays lit, so that the light doesn't flicker between words
const [button, cue, tempo] = ["play", "cue", "bpm"].map(byId);

let context = null;
let playing = null; // the present try: { request, source, moment }
let latest = null; // the last recording, which the next Play may use again

function setState(state) {
  button.dataset.state = state;
  button.textContent = state === "stopped" ? "Play" : "Stop";
}

export function stop() {
  playing?.request.abort();
  playing?.source?.stop();
  playing = null;
  cue.textContent = "";
  light(null);
  setState("stopped");
}

/** The recording of the present draft and settings. */
export async function recording(signal) {
  const { draft } = work;
  const key = JSON.stringify([draft, sound(draft.style)]);
  if (latest?.key !== key || latest.notice)
    latest = { ...(await api.audio(draft, sound(draft.style), signal)), key };
  notify(latest.notice);
  return latest;
}

/** `from` is the moment to go on from, after a change of speed. */
async function play(from) {
  stop();
  context ??= new AudioContext(); // during the click, or a tablet keeps it silent
  context.resume();
  const own = (playing = { request: new AbortController(), moment: from });
  setState("waiting");
  const slow = setTimeout(() => {
    if (playing === own) cue.textContent = "Making the sound… The first time, the voice is downloaded.";
  }, LONG_WAIT);
  try {
    const { wav, timeline, beats } = await recording(own.request.signal);
    const buffer = await context.decodeAudioData(wav.buffer.slice());
    if (playing !== own) return;
    const offset = timeline.find((moment) => from && placeOf(moment) === placeOf(from))?.start ?? 0;
    own.source = new AudioBufferSourceNode(context, { buffer });
    own.source.connect(context.destination);
    own.source.onended = () => playing === own && stop();
    own.source.start(0, offset);
    setState("playing");
    follow(own, context.currentTime - offset, timeline, beats);
  } catch (error) {
    if (playing !== own) return;
    stop();
    notify(error.message);
  } finally {
    clearTimeout(slow);
  }
}

function follow(own, began, timeline, beats) {
  if (playing !== own) return;
  const now = context.currentTime - began - (context.outputLatency ?? 0);
  own.moment = timeline.findLast((moment) => moment.start <= now);
  const heard = own.moment && now < own.moment.end + AFTERGLOW ? own.moment : null;
  light(heard);
  const count = own.moment ? 0 : beats.filter((beat) => beat <= now).length;
  const words = heard?.echo ? "Your turn" : ["1", "2", "3", "4"].slice(0, count).join(" · ");
  if (cue.textContent !== words) cue.textContent = words;
  requestAnimationFrame(() => follow(own, began, timeline, beats));
}

const placeOf = ({ kind, word, index }) => `${kind} ${word} ${index}`;

function drawn({ kind, word, index }) {
  const own = `[data-word="${word}"]`;
  if (kind !== "lead_rest") return sheet.querySelectorAll(`${own}.${kind}`)[index];
  return sheet.querySelector(own)?.closest("[data-stanza]").querySelectorAll(".rest")[index];
}

function light(moment) {
  const [was, now] = [sheet.querySelector(".lit"), moment && drawn(moment)];
  if (was === now) return;
  was?.classList.remove("lit", "echo");
  now?.classList.add("lit");
  now?.classList.toggle("echo", moment.echo);
  now?.scrollIntoView({ block: "nearest" });
}

function showTempo() {
  tempo.nextElementSibling.textContent = tempo.value;
  tempo.setAttribute("aria-valuetext", `${tempo.value} beats a minute`);
}

button.addEventListener("click", () => (playing ? stop() : play()));
tempo.addEventListener("input", showTempo);
button.parentElement.addEventListener("change", () => playing && play(playing.moment));
work.onChange(stop);
showTempo();
