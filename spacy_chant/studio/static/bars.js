// Counting a chant's bars.

export const BAR = 4;
export const EVEN = 8; // beats: two bars

export const spokenLines = (stanza) => stanza.lines.filter((line) => line.words.length);

/** The beats and claps of a line. */
const lengthOf = (line) =>
  line.words.reduce((sum, word) => sum + word.rests + word.syllables.filter(({ beat }) => beat !== null).length, 0);

/** Whether a line may start on a beat, counted from 0. One of half a bar may start in the middle. */
const canStart = (beat, length) => beat % (length > BAR / 2 ? BAR : BAR / 2) === 0;

/** The lines that start off count 1. Claps before the first word are a lead-in, and don't count. */
export function linesOffCount(stanza) {
  let beat = 0;
  return spokenLines(stanza).filter((line) => {
    const length = lengthOf(line);
    beat += length;
    return length > 0 && !canStart(beat - length, length);
  });
}

/** How many claps each line needs after it, so that every line starts on its count and the bars pair up. */
export function clapsToEven(stanza) {
  let beat = 0;
  return spokenLines(stanza).map((line, index, lines) => {
    const next = lines[index + 1];
    const fits = (end) => (next ? canStart(end, lengthOf(next)) : (end + stanza.lead_rests) % EVEN === 0);
    let claps = 0;
    beat += lengthOf(line);
    while (!fits(beat + claps)) claps++;
    beat += claps;
    return claps;
  });
}
