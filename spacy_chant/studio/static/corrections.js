// What each tool does to a draft.

import { NO_NUCLEUS, PHRASE_STRESS, SENTENCE_STRESS, without, withoutPins, withPins } from "./pins.js";

const TONES = ["fall", "rise", "fall-rise"]; // a pin counts them from 1

const isToneOf = (word) => (other) => other.kind === "tone" && other.word === word.start;
const pin = (word, kind, value, syllable) => ({ word: word.start, kind, value: Number(value), syllable });

/** Each gives the draft that follows from using it on a spot of a word. */
export const CORRECTIONS = {
  beat: (draft, word, { syllable }) =>
    withPins(draft, pin(word, "beat", word.syllables[syllable].beat === null, syllable)),
  clap: (draft, word, { part }) =>
    withPins(draft, pin(word, "rests", word.rests + (part === "rest" ? -1 : 1))),
  pause: (draft, word) => withPins(draft, pin(word, "boundary", !word.boundary)),
  unpin: (draft, word) => withoutPins(draft, word.start),
  phrase(draft, word, { syllable }) {
    const level = word.syllables[syllable].level >= PHRASE_STRESS ? NO_NUCLEUS : PHRASE_STRESS;
    return withPins(level ? draft : without(draft, isToneOf(word)), pin(word, "level", level, syllable));
  },
  tone(draft, word) {
    const next = ((TONES.indexOf(word.tone) + 1) % TONES.length) + 1;
    return withPins(draft, pin(word, "tone", next));
  },
  sentence(draft, word, { syllable }, words) {
    const isRival = (other) =>
      other.kind === "level" &&
      other.value === SENTENCE_STRESS &&
      words.get(other.word)?.sentence === word.sentence;
    // A rival in the same phrase goes, or it would force a pause that nobody asked for.
    const isApart = (other) => {
      const [first, last] = [Math.min(other.word, word.start), Math.max(other.word, word.start)];
      return [...words.values()].some(({ start, boundary }) => boundary && first <= start && start < last);
    };
    const pins = draft.pins.flatMap((other) =>
      isRival(other) ? (isApart(other) ? [{ ...other, value: PHRASE_STRESS }] : []) : [other],
    );
    return withPins({ ...draft, pins }, pin(word, "level", SENTENCE_STRESS, syllable));
  },
};
