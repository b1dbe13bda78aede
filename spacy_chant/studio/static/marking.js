// Keep the server's answer up to date with the draft. One request is out at a time, so none overtakes another.

import * as api from "./api.js";
import { look } from "./settings.js";
import * as work from "./work.js";

const TYPE_SIZE = 17; // points: syllables must be large enough to tap
const RETRY = 1000; // ms

let pending = null;
let isOutdated = false;
let retry = null;
let listener = () => {};

/** The latest answer: the `draft` that it is for, with the API's fields and `words`, or an `error`, or both. */
export let answer = null;

/** The latest that has marks. */
export let drawn = null;

export const onAnswer = (given) => (listener = given);

/** Resolves when the answer is for the present draft. */
export const fresh = async () => (await pending, answer);

export function refresh() {
  clearTimeout(retry);
  isOutdated = true;
  pending ??= catchUp();
}

async function catchUp() {
  while (isOutdated) {
    isOutdated = false;
    const earlier = answer;
    answer = await ask(work.draft);
    if (answer.words) drawn = answer;
    listener(answer, earlier);
  }
  pending = null;
}

async function ask(draft) {
  const isBig = document.body.classList.contains("big");
  const drawing = isBig
    ? look(draft.style, "projector")
    : { ...look(draft.style), size: TYPE_SIZE, flag_guessed: true, flag_doubtful: draft.style === "reading" };
  try {
    const marks = await api.mark(draft, { ...drawing, interactive: true });
    return { ...marks, draft, words: wordsOf(marks.view) };
  } catch (error) {
    if (!(error instanceof api.Stopped)) return { draft, error: error.message };
    retry = setTimeout(refresh, RETRY);
    // The old marks still fit the text, so pins can go on being made.
    const fits = drawn?.draft.text === draft.text && drawn.draft.style === draft.style;
    return { ...(fits && drawn), unused: [], draft, error: error.message };
  }
}

/** Each word by its start, with its text, the number of its sentence, and where its line starts. */
function wordsOf(view) {
  const [words, letters] = [new Map(), [...view.text]];
  let sentence = 0;
  for (const line of view.stanzas.flatMap((stanza) => stanza.lines)) {
    for (const word of line.words) {
      const text = letters.slice(word.start, word.end).join("");
      words.set(word.start, { ...word, sentence, line: line.start, text });
      sentence += word.sentence_end;
    }
  }
  return words;
}
