// Say why a word has its stress or its tone, beside the word that is pointed at, tapped or has the focus.

import { byId } from "./dom.js";
import * as marking from "./marking.js";
import { sharedMessage } from "./messages.js";
import { spotOf } from "./spots.js";

const [tip, paper] = ["reason", "paper"].map(byId);
const MARGIN = 4; // px

let asked = null; // the start of the word

export function reasonsOf({ reasons = {} }) {
  const texts = new Set(Object.values(reasons));
  return [...texts].map((text) => sharedMessage(`reason.${text}`) ?? text).join(" · ");
}

/** Also after each drawing, as a tap redraws the word that it asks about. */
export function showReason() {
  const word = marking.drawn?.draft.style === "reading" && marking.drawn.words.get(asked);
  const drawn = paper.querySelector(`.syllable[data-word="${asked}"]`);
  tip.textContent = word && drawn ? reasonsOf(word) : "";
  if (!tip.textContent) return;
  const [box, frame] = [drawn.getBoundingClientRect(), paper.getBoundingClientRect()];
  const left = Math.min(box.left - frame.left, paper.clientWidth - tip.offsetWidth - MARGIN);
  tip.style.translate = `${Math.max(left, MARGIN)}px ${box.bottom - frame.top + paper.scrollTop + MARGIN}px`;
}

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const spot = paper.contains(target) && spotOf(target);
    asked = ["syllable", "tone"].includes(spot?.part) ? spot.word : null;
    showReason();
  });
}
