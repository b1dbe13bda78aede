// Play the draft a part at a time. Each part is fetched while the one before it plays.

import { byId } from "./dom.js";
import { cue, light, showSecond } from "./light.js";
import { message, sharedMessage } from "./messages.js";
import { notify } from "./notice.js";
import { sound } from "./settings.js";
import { partAt, sounded, speaker } from "./voice.js";
import * as work from "./work.js";

const LONG_WAIT = 6000; // ms
const BREATH = 0.3; // seconds
const [button, tempo] = ["play", "bpm"].map(byId);

let playing = null; // the present try: { request, part, start, moment }

function setState(state) {
  button.dataset.state = state;
  button.textContent = sharedMessage(state === "stopped" ? "home.play" : "home.stop");
}

export function stop() {
  playing?.request.abort();
  playing = null;
  cue("");
  light(null);
  setState("stopped");
}

/** Play from the part that holds `start`, and in it from the moment that `isFirst` finds. */
async function play(start = 0, isFirst = () => false) {
  stop();
  speaker();
  const own = (playing = { request: new AbortController(), start });
  const fetched = (at) => partAt(work.draft, sound(work.draft.style), at, own.request.signal);
  setState("waiting");
  const slow = setTimeout(() => playing === own && !own.part && cue(message("play.waiting")), LONG_WAIT);
  try {
    let coming = fetched(start);
    while (coming) {
      const part = await coming;
      if (playing !== own) return;
      if (part.notice) notify(part.notice);
      coming = part.next === null ? null : fetched(part.next);
      coming?.catch(() => {}); // it is reported when its turn comes
      await perform(own, part, (!own.part && part.timeline.find(isFirst)?.start) || opening(part));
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
  const clock = speaker();
  const began = clock.currentTime - offset;
  own.part = part;
  setState("playing");
  (function follow() {
    if (playing !== own || own.part !== part) return;
    own.moment = showSecond(part, clock.currentTime - began - (clock.outputLatency ?? 0)) ?? own.moment;
    requestAnimationFrame(follow);
  })();
  return sounded(part.buffer, offset, part.buffer.duration, own.request.signal);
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
