// Carry pins through an edit of the text, by one rule: a pin stays on its word. If the word goes, the pin waits,
// and takes the next new word that has the same letters beside the same neighbour.
// Offsets count code points, as the server's do, never UTF-16 units.

const LETTER = String.raw`[\p{Script=Latin}\p{M}\p{N}_]`;
const TOKEN = new RegExp(String.raw`\p{Sc}?${LETTER}+(?:(?:['’-]|(?<=\d)[.,:](?=\d))${LETTER}+)*|\n|\S`, "gu");
const WORD = new RegExp(LETTER, "u");
const PATIENCE = 30; // edits for which a pin waits
const REACH = 12; // tokens on each side that tell like words apart

let waiting = []; // { tokens, index, held, edits }: a word of an earlier text, and what it held

export const forgetWaiting = () => (waiting = []);

/** The draft with a new text. `caret` (in UTF-16 units) tells which of two like words or lines was edited. */
export function withText(draft, text, caret) {
  const [before, after] = [[...draft.text], [...text]];
  const { from, to } = changed(before, after, [...text.slice(caret)].length);
  const shift = after.length - before.length;
  const [old, now] = [tokensOf(draft.text), tokensOf(text)];

  const untaken = new Map(now.map((token, index) => [token.start, index]));
  const starts = new Map(); // the new place of each pin and choice
  const settle = ({ tokens, index, held }, found) => {
    untaken.delete(now[found].start);
    for (const each of held) starts.set(each, each.word - tokens[index].start + now[found].start);
  };
  const held = Map.groupBy([...draft.pins, ...draft.choices], ({ word }) => tokenAt(old, word));
  const gone = [];
  old.forEach(({ start, end, letters }, index) => {
    const word = { tokens: old, index, held: held.get(index) ?? [], edits: 0 };
    const found = untaken.get(end <= from ? start : start >= to ? start + shift : null);
    if (now[found]?.letters === letters) settle(word, found);
    else if (word.held.length) gone.push(word);
  });

  const candidates = Map.groupBy(untaken.values(), (index) => now[index].letters);
  waiting = [...gone, ...waiting].filter((word) => {
    const free = candidates.get(word.tokens[word.index].letters)?.filter((at) => untaken.has(now[at].start));
    const found = likest(word, now, free ?? []);
    if (found !== null) settle(word, found);
    return found === null && word.edits++ < PATIENCE;
  });

  const moved = [...new Set([...draft.pins, ...starts.keys()])]
    .filter((each) => starts.has(each))
    .map((each) => ({ ...each, word: starts.get(each) }));
  const movePlace = (at) => (at <= from ? at : Math.max(at + shift, from));
  return {
    ...draft,
    text,
    pins: moved.filter((each) => each.kind),
    choices: moved.filter((each) => !each.kind),
    comments: text ? draft.comments.map((comment) => ({ ...comment, at: movePlace(comment.at) })) : [],
  };
}

/** The part of `before` that was replaced. At most `tail` characters at the end are untouched. */
export function changed(before, after, tail) {
  const shorter = Math.min(before.length, after.length);
  let [from, same] = [0, 0];
  while (same < Math.min(shorter, tail) && before.at(-1 - same) === after.at(-1 - same)) same++;
  while (from < shorter - same && before[from] === after[from]) from++;
  return { from, to: before.length - same };
}

/** Words, signs and line breaks. */
function tokensOf(text) {
  let [unit, end] = [0, 0];
  return [...text.matchAll(TOKEN)].map(({ 0: found, index }) => {
    const start = end + index - unit; // what lies between tokens is white space, one unit each
    [unit, end] = [index + found.length, start + [...found].length];
    return { start, end, letters: found.toLowerCase().replaceAll("’", "'") };
  });
}

function tokenAt(tokens, offset) {
  let [low, high] = [0, tokens.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The candidate that shares most neighbours with a word, and of those the nearest. Null if none shares one. */
function likest({ tokens, index }, now, candidates) {
  const lettersAt = (all, at) => all[at]?.letters ?? "\n";
  let best = { found: null, score: 0 };
  for (const found of candidates) {
    const sides = [-1, 1].map((step) => {
      const shared = [];
      for (let away = step; shared.length < REACH; away += step) {
        if (lettersAt(tokens, index + away) !== lettersAt(now, found + away)) break;
        shared.push(lettersAt(now, found + away));
      }
      return shared;
    });
    const isAlone = sides.every((shared) => shared.includes("\n"));
    if (!isAlone && !sides.flat().some((letters) => WORD.test(letters))) continue;
    const score = sides.flat().length + 1 / (2 + Math.abs(found - index));
    if (score > best.score) best = { found, score };
  }
  return best.found;
}
