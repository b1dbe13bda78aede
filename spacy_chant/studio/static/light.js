// Light each syllable as it is heard.

import { byId } from "./dom.js";
import { sharedMessage } from "./messages.js";
import { sheet } from "./sheet.js";

const AFTERGLOW = 0.12; // seconds that a syllable stays lit, so that the light doesn't flicker between words

export function cue(words) {
  if (byId("cue").textContent !== words) byId("cue").textContent = words;
}

/** Show a second of a recording, and give the latest moment that has begun. */
export function showSecond({ timeline, beats }, now) {
  const moment = timeline.findLast(({ start }) => start <= now);
  const heard = moment && now < moment.end + AFTERGLOW ? moment : null;
  light(heard);
  const count = moment ? 0 : beats.filter((beat) => beat <= now).length;
  cue(heard?.echo ? sharedMessage("home.your_turn") : ["1", "2", "3", "4"].slice(0, count).join(" · "));
  return moment;
}

function drawn({ kind, word, index }) {
  const own = `[data-word="${word}"]`;
  if (kind !== "lead_rest") return sheet.querySelectorAll(`${own}.${kind}`)[index];
  return sheet.querySelector(own)?.closest("[data-stanza]").querySelectorAll(".rest")[index];
}

export function light(moment) {
  const [was, now] = [sheet.querySelector(".lit"), moment && drawn(moment)];
  if (was === now) return;
  was?.classList.remove("lit", "echo");
  now?.classList.add("lit");
  now?.classList.toggle("echo", moment.echo);
  now?.scrollIntoView({ block: "nearest" }); // the paper's scroll padding keeps the next line in sight
}
