// Play the lesson, light each syllable, repeat a tapped line, and leave one speaker's part to the pupil.
"use strict";

const SLOWER = 0.7;
const EDGE = 0.12; // seconds of room around a line
const byId = (id) => document.getElementById(id);
const lesson = JSON.parse(byId("lesson").textContent);
const words = lesson.messages[navigator.language.slice(0, 2)] ?? lesson.messages.en;
const moments = lesson.timeline.map(([kind, word, index, start, end, echo]) => ({ kind, word, index, start, end, echo }));
const lineOf = (word) => lesson.lines.find(({ first, last }) => first <= word && word <= last);

const bytes = Uint8Array.from(atob(lesson.mp3), (letter) => letter.charCodeAt(0));
const sound = document.body.appendChild(new Audio(URL.createObjectURL(new Blob([bytes], { type: "audio/mpeg" }))));
const part = byId("part").querySelector("select");
let stopAt = Infinity;
let lit = null;

function play(from, to) {
  stopAt = to;
  sound.currentTime = Math.max(from, 0);
  sound.play().catch(() => {}); // a second tap may cut the first one short
}

function drawn({ kind, word, index }) {
  const own = `[data-word="${word}"]`;
  if (kind !== "lead_rest") return document.querySelectorAll(`${own}.${kind}`)[index];
  return document.querySelector(own)?.closest("[data-stanza]").querySelectorAll(".rest")[index];
}

/** The last moment that has begun, by halving, since a long reading has thousands. */
function momentAt(time) {
  let [low, high] = [0, moments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (moments[middle].start <= time) low = middle + 1;
    else high = middle;
  }
  return moments[low - 1];
}

const isYours = (moment) => moment?.kind === "syllable" && lineOf(moment.word)?.speaker === part.value;

function follow() {
  const time = sound.currentTime;
  if (time >= stopAt) sound.pause();
  const latest = sound.paused ? null : momentAt(time);
  const moment = latest && time < latest.end + EDGE ? latest : null;
  // The sound goes off just before the pupil's first syllable.
  sound.muted = !sound.paused && isYours(momentAt(time + EDGE / 2));
  const isTurn = sound.muted || Boolean(moment?.echo);
  byId("cue").textContent = isTurn ? words.your_turn : "";
  const now = moment && drawn(moment);
  if (now !== lit) {
    lit?.classList.remove("lit");
    now?.classList.add("lit");
    now?.classList.toggle("yours", isTurn);
    now?.scrollIntoView({ block: "nearest" });
    lit = now;
  }
  byId("play").textContent = sound.paused ? words.play : words.stop;
  if (!sound.paused) setTimeout(follow, 20); // not an animation frame, which stops when the screen is off
}

sound.addEventListener("play", follow);
byId("play").addEventListener("click", () => (sound.paused ? play(0, Infinity) : sound.pause()));
byId("slow").addEventListener("change", ({ target }) => (sound.playbackRate = target.checked ? SLOWER : 1));
document.querySelector("main").addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-word]") ?? target.closest("tr, p")?.querySelector("[data-word]");
  const line = tapped && lineOf(Number(tapped.dataset.word));
  const own = line ? moments.filter(({ word, echo }) => !echo && line.first <= word && word <= line.last) : [];
  if (own.length) play(own[0].start - EDGE, own.at(-1).end + EDGE / 2);
});

const speakers = [...new Set(lesson.lines.map(({ speaker }) => speaker).filter(Boolean))];
part.append(new Option(words.nobody, ""), ...speakers.map((speaker) => new Option(speaker, speaker)));
byId("part").hidden = speakers.length < 2;
byId("part").querySelector("span").textContent = words.my_part;
byId("slow").nextElementSibling.textContent = words.slow;
byId("hint").textContent = words.hint;
follow();
