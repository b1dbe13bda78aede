// Telling one text from another.

const NAME_WORDS = 6;
const FEWEST_WORDS = 3; // of a text that is worth a lesson of its own

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The first words of the first line, without its speaker. */
export function titleOf(text) {
  const line = text.trim().split("\n")[0].replace(/^\S+:\s+(?=\S)/, "");
  const start = [...line.split(/\s+/).slice(0, NAME_WORDS).join(" ")].slice(0, 50).join("");
  return start.replace(/[,.!?;:]+$/, "") || "Lesson";
}

export const isScrap = (text) => wordsOf(text).length < FEWEST_WORDS;

/** Whether `after` is another text, rather than `before` with changes. */
export function replaces(after, before) {
  const [old, now] = [new Set(wordsOf(before)), new Set(wordsOf(after))];
  const shared = [...old].filter((word) => now.has(word)).length;
  return !isScrap(before) && 2 * shared < old.size;
}
