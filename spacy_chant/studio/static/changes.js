// Show what else a click changed, since the other marks follow each pin.

import { byId } from "./dom.js";
import { message } from "./messages.js";
import { announce } from "./notice.js";
import { PHRASE_STRESS } from "./pins.js";
import { sheet } from "./sheet.js";

const NAMED = 4; // words to name; the others are only coloured

const syllableMark = ({ beat, level }) => (level >= PHRASE_STRESS ? level : beat !== null);
const gapMark = ({ rests, boundary }) => rests + boundary;

/** before, after: words by their starts. `spot` is the one that was clicked. */
export function showChanges(before, after, spot) {
  const changed = new Set();
  for (const [start, word] of after) {
    const old = before.get(start);
    if (old?.syllables.length !== word.syllables.length) continue;
    const parts = word.syllables.flatMap((each, index) =>
      syllableMark(each) === syllableMark(old.syllables[index]) ? [] : [`[data-syllable="${index}"]`],
    );
    if (gapMark(word) !== gapMark(old)) parts.push(gapMark(word) ? ":is(.rest, .slash)" : ".gap");
    if (word.tone && old.tone && word.tone !== old.tone) parts.push(".tone");
    const drawn = parts.flatMap((part) => [...sheet.querySelectorAll(`[data-word="${start}"]${part}`)]);
    const others = drawn.filter((each) => !each.classList.contains("pinned"));
    for (const each of others) each.classList.add("moved");
    if (others.length && start !== spot.word) changed.add(word.text);
  }
  if (!changed.size) return;
  const words = [...changed].slice(0, NAMED).join(", ") + (changed.size > NAMED ? "…" : "");
  byId("changes").textContent = message("changed", { words });
  announce(byId("changes").textContent);
}
