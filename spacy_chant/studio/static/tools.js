// What a click or a key does to the marks.

import { showChanges } from "./changes.js";
import { CORRECTIONS } from "./corrections.js";
import { byId } from "./dom.js";
import * as marking from "./marking.js";
import { message } from "./messages.js";
import { announce, reporting } from "./notice.js";
import { loosened } from "./pins.js";
import { playFrom } from "./player.js";
import { evened, withRhythm } from "./rhythms.js";
import { sheet } from "./sheet.js";
import { askSpelling } from "./spelling.js";
import { spotAt, spotOf } from "./spots.js";
import { rhythmName } from "./tally.js";
import * as work from "./work.js";

const SHARED_KEYS = { w: "say", h: "hear", delete: "unpin", backspace: "unpin" };
const KEYS = {
  chant: { b: "beat", c: "clap", ...SHARED_KEYS },
  reading: { p: "phrase", s: "sentence", "/": "pause", t: "tone", ...SHARED_KEYS },
};

const checked = () => byId("tools").querySelector(":checked");
const chosen = () => checked().value;

/** Keep to the tools of a style. */
export function showTools(style) {
  const isOffered = (input) => (input?.parentElement.dataset.only ?? style) === style;
  if (!checked() || !isOffered(checked())) [...byId("tools").elements].find(isOffered).checked = true;
  byId("hint").textContent = message(`hint.${chosen()}`);
}

// Each use waits for the answer to the one before, so that two quick clicks add a mark and remove it.
let queue = Promise.resolve();

function whenAnswered(act) {
  const seen = marking.answer.draft;
  const task = async () => {
    const answer = await marking.fresh();
    if (answer.words && answer.draft.text === seen.text && answer.draft.style === seen.style) await act(answer);
  };
  queue = queue.then(reporting(task));
}

/** A click on anything but a syllable changes the mark that stands there. */
function toolFor(part, style) {
  if (part === "syllable") return null;
  if (part === "tone") return "tone";
  return style === "chant" ? "clap" : "pause";
}

function use(name, spot) {
  if (name === "hear" || document.body.classList.contains("big"))
    return playFrom(marking.drawn.words.get(spot.word));
  whenAnswered(async ({ words, draft }) => {
    const word = words.get(spot.word);
    if (name === "say") return askSpelling(word, words);
    if (name !== "unpin") name = toolFor(spot.part, draft.style) ?? name;
    if (spot.part === "rest" && !word.rests) return;
    if (name === "tone" && draft.style === "chant") throw new Error(message("tone.in_reading"));
    const isChanging = (other) => draft.style === "reading" && words.get(other.word)?.sentence === word.sentence;
    const next = CORRECTIONS[name](loosened(work.draft, isChanging), word, spot, words);
    if (JSON.stringify(next) === JSON.stringify(work.draft)) return;
    work.change(next);
    if (name !== "unpin") await review(await marking.fresh());
    const now = await marking.fresh();
    if (now.words && now.draft.text === draft.text) showChanges(words, now.words, spot);
  });
}

/** Take back a new pin that can't hold. Forget older ones that gave way to it. */
async function review({ draft, unused, error }) {
  if (draft !== work.draft) return;
  const refusal = unused ? unused.find((each) => each.pin === draft.pins.length - 1)?.reason : error;
  if (refusal) {
    work.retract();
    await marking.fresh();
    throw new Error(refusal);
  }
  const gone = new Set(unused.map((each) => each.pin));
  if (gone.size) work.amend({ ...draft, pins: draft.pins.filter((_, age) => !gone.has(age)) });
}

/** Go to another rhythm. A step of 0 evens this one. */
function step(start, by) {
  whenAnswered(async (answer) => {
    const chant = answer.chants.find(({ word }) => word === start);
    if (!chant) return;
    if (!by) {
      const next = await evened(answer, chant);
      return answer.draft === work.draft && work.change(next);
    }
    const count = chant.readings.length;
    const rank = chant.rank === null ? 0 : (chant.rank + by + count) % count;
    work.change(withRhythm(work.draft, chant, rank));
    announce(rhythmName(chant, rank));
  });
}

byId("tools").addEventListener("change", () => showTools(work.draft.style));

let pressed = null; // the spot under the pointer when it went down
sheet.addEventListener("pointerdown", (event) => (pressed = spotAt(event)));
sheet.addEventListener("click", ({ target, detail }) => {
  const spot = (detail && pressed) || spotOf(target); // a screen reader's click has no pointer
  if (target.dataset.step) step(Number(target.dataset.chant), Number(target.dataset.step));
  else if (spot) use(chosen(), spot);
});

sheet.addEventListener("keydown", (event) => {
  const spot = spotOf(event.target);
  const key = event.key.toLowerCase();
  const name = key === "enter" || key === " " ? chosen() : KEYS[work.draft.style][key];
  if (!spot || !name || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  use(name, spot);
});
