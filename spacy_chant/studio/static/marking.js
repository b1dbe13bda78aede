// Keep the server's answer up to date with the draft. One request is out at a time, so none overtakes another.

import * as api from "./api.js";
import { look } from "./settings.js";
import * as work from "./work.js";

const TYPE_SIZE = 17; // points: syllables must be large enough to tap

let pending = null;
let isOutdated = false;
let listener = () => {};

/** The latest answer: the `draft` that it is for, and either an `error` or the API's fields and `words`. */
export let answer = null;

export const onAnswer = (given) => (listener = given);

/** Resolves when the answer is for the present draft. */
export const fresh = async () => (await pending, answer);

export function refresh() {
  isOutdated = true;
  pending ??= catchUp();
}

async function catchUp() {
  while (isOutdated) {
    isOutdated = false;
    answer = await ask(work.draft);
    listener(answer);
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
    return { draft, error: error.message };
  }
}

/** Each word by its start, with its text and the number of its sentence. */
function wordsOf(view) {
  const [words, letters] = [new Map(), [...view.text]];
  let sentence = 0;
  for (const word of view.stanzas.flatMap((stanza) => stanza.lines).flatMap((line) => line.words)) {
    words.set(word.start, { ...word, sentence, text: letters.slice(word.start, word.end).join("") });
    sentence += word.sentence_end;
  }
  return words;
}
