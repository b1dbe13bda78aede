// Changes to a draft's pins. Each returns a new draft.

const KINDS = { chant: ["beat", "rests"], reading: ["boundary", "level", "tone"] };
export const [NO_NUCLEUS, PHRASE_STRESS, SENTENCE_STRESS] = [0, 3, 4];

export const inStyle = (style) => (pin) => KINDS[style].includes(pin.kind);

/** Made by a click, rather than with a whole file or rhythm. */
export const isOwn = (pin) => !pin.written && !pin.chosen;

export const placeOf = (pin) => `${pin.word} ${pin.kind} ${pin.kind === "beat" ? pin.syllable : ""}`;

export const without = (draft, goes) => ({ ...draft, pins: draft.pins.filter((pin) => !goes(pin)) });

export function withPins(draft, ...pins) {
  const taken = new Set(pins.map(placeOf));
  return { ...draft, pins: [...draft.pins.filter((pin) => !taken.has(placeOf(pin))), ...pins] };
}

export const withoutPins = (draft, word) =>
  without(draft, (pin) => pin.word === word && (inStyle(draft.style)(pin) || pin.kind === "say"));

export function withNoPins(draft) {
  return { ...without(draft, inStyle(draft.style)), choices: draft.style === "chant" ? [] : draft.choices };
}

/** A written sentence takes its marks as they are. To follow a change, it keeps only its pauses and stresses. */
export function loosened(draft, isChanging) {
  const isLoose = (pin) => pin.written && inStyle("reading")(pin) && isChanging(pin);
  const isMark = ({ kind, value }) => value >= (kind === "level" ? PHRASE_STRESS : 1);
  const { pins } = without(draft, (pin) => isLoose(pin) && !isMark(pin));
  return { ...draft, pins: pins.map((pin) => (isLoose(pin) ? { ...pin, written: false } : pin)) };
}
