// A spot is what a click lands on: a syllable, or the arrow, gap, rest or slash after a word.

const PARTS = ["syllable", "rest", "slash", "gap", "tone"];

export function spotOf(target) {
  const drawn = target?.closest("[data-word]");
  const part = PARTS.find((name) => drawn?.classList.contains(name));
  if (!part) return null;
  return { part, word: Number(drawn.dataset.word), syllable: Number(drawn.dataset.syllable ?? 0) };
}

/** By where the finger really was: a touch screen moves a tap on a space to the nearest syllable. */
export function spotAt({ clientX: x, clientY: y }) {
  const under = document.elementFromPoint(x, y);
  if (spotOf(under)) return spotOf(under);
  // All the room between two words of a line is their space.
  const level = [...(under?.closest("tr, p")?.querySelectorAll("[data-word]") ?? [])].filter((each) => {
    const box = each.getBoundingClientRect();
    return spotOf(each) && box.top <= y && y <= box.bottom;
  });
  const at = level.findLastIndex((each) => each.getBoundingClientRect().left <= x);
  const spot = spotOf(level[at]);
  return spot?.part === "gap" && at < level.length - 1 ? spot : null;
}
