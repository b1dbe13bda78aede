// Show a learner's tries side by side, and one in full. A click on a phrase plays the model, and then her.

import { byId, element } from "./dom.js";
import { message } from "./messages.js";
import { sound } from "./settings.js";
import { partAt, sounded, speaker } from "./voice.js";

const MARGIN = 0.08; // seconds around a phrase, so that no sound is clipped
const BETWEEN = 350; // ms from the model to the learner
const VOICE_ALONE = { voice: true, click: false, count_in: false, echo: false };

let playing = null;

export const hush = () => playing?.abort();

/** A try has its `number`, `draft` and `buffer`, and the server's answer or an `error`. */
export function showTry(shown, tries, choose) {
  hush();
  const remarks = shown.remarks ?? [shown.error];
  byId("remarks").replaceChildren(...remarks.map((each) => element("li", {}, each)));
  byId("remarks").classList.toggle("numbered", shown.report?.comments.length > 1);
  byId("picture-help").hidden = !shown.picture;
  byId("picture").innerHTML = shown.picture ?? "";
  for (const phrase of byId("picture").querySelectorAll(".phrase")) {
    const button = element("button");
    phrase.replaceWith(button);
    button.append(phrase);
    button.addEventListener("click", () => compare(shown, phrase.dataset, button));
  }
  byId("tries").replaceChildren(...rows(tries, shown, choose));
}

function rows(tries, shown, choose) {
  const headings = tries.map((each) => {
    const button = element("button", { "aria-pressed": each === shown }, message("record.try", each));
    button.addEventListener("click", () => choose(each));
    return element("th", { scope: "col" }, button);
  });
  const names = new Set(tries.flatMap(({ figures = {} }) => Object.keys(figures)));
  const row = (name) => [
    element("th", { scope: "row" }, name),
    ...tries.map(({ figures }) => element("td", {}, figures?.[name] ?? "–")),
  ];
  return [[element("td"), ...headings], ...[...names].map(row)].map((cells) => element("tr", {}, ...cells));
}

async function compare({ draft, buffer }, phrase, button) {
  hush();
  speaker();
  const { signal } = (playing = new AbortController());
  const showTurn = (turn) => signal.aborted || (button.dataset.turn = message(`record.${turn}`));
  signal.addEventListener("abort", () => delete button.dataset.turn);
  showTurn("model");
  // With no voice for the model, she still hears herself.
  await playModel(draft, phrase, signal).catch((error) => signal.aborted || tell(error.message));
  await new Promise((resolve) => setTimeout(resolve, BETWEEN));
  if (signal.aborted) return;
  showTurn("you");
  await playAround(buffer, Number(phrase.start), Number(phrase.end), signal);
  if (!signal.aborted) hush();
}

async function playModel(draft, { firstWord, lastWord }, signal) {
  const asked = { bpm: sound(draft.style).bpm, ...VOICE_ALONE };
  const { buffer, timeline, notice } = await partAt(draft, asked, Number(firstWord), signal);
  if (notice) tell(notice);
  const own = timeline.filter(({ kind, word }) => kind === "syllable" && word >= firstWord && word <= lastWord);
  await playAround(buffer, own[0].start, own.at(-1).end, signal);
}

const playAround = (buffer, start, end, signal) => sounded(buffer, Math.max(start - MARGIN, 0), end + MARGIN, signal);

export function tell(words) {
  byId("record-news").textContent = words;
}
