// What a click or a key does to the marks.

import { byId } from "./dom.js";
import * as marking from "./marking.js";
import { announce, notify } from "./notice.js";
import { withoutPins, withPins, withRhythm } from "./pins.js";
import { sheet, spotOf } from "./sheet.js";
import { askSpelling } from "./spelling.js";
import * as work from "./work.js";

const [NO_NUCLEUS, PHRASE_STRESS, SENTENCE_STRESS] = [0, 3, 4];
const HINTS = {
  beat: "Click a syllable to add or remove a beat. Click a space to add a clap.",
  clap: "Click a word to add a clap after it. Click a clap to remove it.",
  phrase: "Click a syllable to add or remove a stress. Click a space to add a pause.",
  sentence: "Click the strongest syllable of a sentence.",
  pause: "Click a word to add or remove the pause after it.",
  say: "Click a word to change how it is said. Dots under a word show that it is a guess.",
  unpin: "Click a word with a blue pin. The computer will choose its marks again.",
};
const KEYS = {
  chant: { b: "beat", c: "clap", w: "say", delete: "unpin", backspace: "unpin" },
  reading: { p: "phrase", s: "sentence", "/": "pause", w: "say", delete: "unpin", backspace: "unpin" },
};

const pin = (word, kind, value, syllable) => ({ word: word.start, kind, value: Number(value), syllable });

/** Each gives the draft that follows from using it on a spot of a word. */
const TOOLS = {
  beat: (draft, word, { syllable }) =>
    withPins(draft, pin(word, "beat", word.syllables[syllable].beat === null, syllable)),
  clap: (draft, word, { part }) =>
    withPins(draft, pin(word, "rests", word.rests + (part === "rest" ? -1 : 1))),
  pause: (draft, word) => withPins(draft, pin(word, "boundary", !word.boundary)),
  unpin: (draft, word) => withoutPins(draft, word.start),
  phrase(draft, word, { syllable }) {
    const level = word.syllables[syllable].level >= PHRASE_STRESS ? NO_NUCLEUS : PHRASE_STRESS;
    return withPins(draft, pin(word, "level", level, syllable));
  },
  sentence(draft, word, { syllable }, words) {
    const isRival = (other) =>
      other.kind === "level" &&
      other.value === SENTENCE_STRESS &&
      words.get(other.word)?.sentence === word.sentence;
    const pins = draft.pins.map((other) => (isRival(other) ? { ...other, value: PHRASE_STRESS } : other));
    return withPins({ ...draft, pins }, pin(word, "level", SENTENCE_STRESS, syllable));
  },
};

const chosen = () => byId("tools").querySelector(":checked");

/** Keep to the tools of a style. */
export function showTools(style) {
  const isOffered = (input) => (input?.parentElement.dataset.only ?? style) === style;
  if (!chosen() || !isOffered(chosen())) [...byId("tools").elements].find(isOffered).checked = true;
  byId("hint").textContent = HINTS[chosen().value];
}

// Each use waits for the answer to the one before, so that two quick clicks add a mark and remove it.
let queue = Promise.resolve();

function use(name, spot) {
  const seen = marking.answer.draft;
  queue = queue.then(async () => {
    const { words, draft } = await marking.fresh();
    if (!words || draft.text !== seen.text || draft.style !== seen.style) return;
    const word = words.get(spot.word);
    if (name === "say") return askSpelling(word, words);
    if (spot.part !== "syllable" && name !== "unpin") name = draft.style === "chant" ? "clap" : "pause";
    if (spot.part === "rest" && !word.rests) return;
    const next = TOOLS[name](work.draft, word, spot, words);
    if (JSON.stringify(next) === JSON.stringify(work.draft)) return;
    work.change(next);
    review(await marking.fresh(), name !== "unpin");
  });
}

/** Take back a new pin that can't hold. Forget older ones that gave way to it. */
function review({ draft, unused, error }, isNewPin) {
  if (draft !== work.draft || !isNewPin) return;
  const refusal = error ?? unused.find((each) => each.pin === draft.pins.length - 1)?.reason;
  if (refusal) {
    work.retract();
    marking.fresh().then(() => notify(refusal));
  } else if (unused.length) {
    const gone = new Set(unused.map((each) => each.pin));
    work.amend({ ...draft, pins: draft.pins.filter((_, age) => !gone.has(age)) });
  }
}

function step(button) {
  const start = Number(button.dataset.chant);
  queue = queue.then(async () => {
    const chant = (await marking.fresh()).chants?.find(({ word }) => word === start);
    if (!chant) return;
    const count = chant.readings.length;
    const rank = (chant.rank + Number(button.dataset.step) + count) % count;
    work.change(withRhythm(work.draft, chant, rank));
    announce(`Rhythm ${rank + 1} of ${count}`);
  });
}

byId("tools").addEventListener("change", () => showTools(work.draft.style));

sheet.addEventListener("click", ({ target }) => {
  const spot = spotOf(target);
  if (spot) use(chosen().value, spot);
  else if (target.dataset.step) step(target);
});

sheet.addEventListener("keydown", (event) => {
  const spot = spotOf(event.target);
  const key = event.key.toLowerCase();
  const name = key === "enter" || key === " " ? chosen().value : KEYS[work.draft.style][key];
  if (!spot || !name || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  use(name, spot);
});
