// Carry pins through an edit of the text. Offsets count code points, as the server's do, never UTF-16 units.

import { settleChoices } from "./pins.js";

const LETTER = /[\p{L}\p{M}\p{N}_]/u;
const MAX_PAIRS = 4_000_000; // of old and new words to compare

/** The draft with a new text. `caret` (in UTF-16 units) tells which of two like words or lines was edited. */
export function withText(draft, text, caret) {
  const [before, after] = [[...draft.text], [...text]];
  const { from, to } = changed(before, after, [...text.slice(caret)].length);
  const shift = after.length - before.length;
  const survivors = matchWords(wordsIn(before, from, to), wordsIn(after, from, to + shift));

  function moveWord(start) {
    if (start >= to) return start + shift;
    return wordEnd(before, start) <= from ? start : survivors.get(start);
  }
  const movePins = (pins) =>
    pins.map((pin) => ({ ...pin, word: moveWord(pin.word) })).filter((pin) => pin.word !== undefined);
  const movePlace = (at) => (at <= from ? at : Math.max(at + shift, from));

  const { pins, choices } = settleChoices(draft, (choice) => nearChant(before, choice, from, to));
  return {
    ...draft,
    text,
    pins: movePins(pins),
    choices: movePins(choices).map((choice) => ({
      ...choice,
      end: movePlace(choice.end),
      pins: movePins(choice.pins),
    })),
    comments: text ? draft.comments.map((comment) => ({ ...comment, at: movePlace(comment.at) })) : [],
  };
}

/** The part of `before` that was replaced. At most `tail` characters at the end are untouched. */
function changed(before, after, tail) {
  const shorter = Math.min(before.length, after.length);
  let [from, same] = [0, 0];
  while (same < Math.min(shorter, tail) && before.at(-1 - same) === after.at(-1 - same)) same++;
  while (from < shorter - same && before[from] === after[from]) from++;
  return { from, to: before.length - same };
}

/** Whether no blank line parts the edit from the chant. */
function nearChant(letters, { word, end }, from, to) {
  const between = to <= word ? letters.slice(to, word) : letters.slice(end, from);
  return !/\n\s*\n/.test(between.join(""));
}

function wordEnd(letters, start) {
  let end = start + 1;
  while (end < letters.length && LETTER.test(letters[end])) end++;
  return end;
}

/** The words that touch a range. */
function wordsIn(letters, from, to) {
  const words = [];
  let start = from;
  while (start > 0 && LETTER.test(letters[start - 1])) start--;
  for (; start < to; start++) {
    if (!LETTER.test(letters[start])) continue;
    const end = wordEnd(letters, start);
    words.push({ start, text: letters.slice(start, end).join("").toLowerCase() });
    start = end;
  }
  return words;
}

/** Old start to new start, for a longest common subsequence: pasting a corrected copy keeps the pins. */
function matchWords(old, now) {
  const matches = new Map();
  if (old.length * now.length > MAX_PAIRS) return matches;
  const longest = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      const isSame = old[i].text === now[j].text;
      longest[i][j] = isSame ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  // In a quite different text, "the" and "and" match only by chance.
  if (2 * longest[0][0] < Math.min(old.length, now.length)) return matches;
  for (let i = 0, j = 0; i < old.length && j < now.length;) {
    if (old[i].text === now[j].text) matches.set(old[i++].start, now[j++].start);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return matches;
}
