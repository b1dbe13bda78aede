// Changes to a draft's pins and chosen rhythms. Each returns a new draft.

const KINDS = { chant: ["beat", "rests"], reading: ["boundary", "level"] };

export const inStyle = (draft) => (pin) => KINDS[draft.style].includes(pin.kind);

const placeOf = (pin) => `${pin.word} ${pin.kind} ${pin.kind === "beat" ? pin.syllable : ""}`;
const holds = (word) => (choice) => choice.word <= word && word < choice.end;

function added(draft, pins) {
  const taken = new Set(pins.map(placeOf));
  return { ...draft, pins: [...draft.pins.filter((pin) => !taken.has(placeOf(pin))), ...pins] };
}

/** A change to a chant reorders its rhythms, so the chosen one is first turned into pins. */
export function settleChoices(draft, isChanging) {
  const pins = draft.choices.filter(isChanging).flatMap((choice) => choice.pins);
  return { ...added(draft, pins), choices: draft.choices.filter((choice) => !isChanging(choice)) };
}

const settled = (draft, word) => (draft.style === "chant" ? settleChoices(draft, holds(word)) : draft);

export const withPins = (draft, ...pins) => added(settled(draft, pins[0].word), pins);

export function withoutPins(draft, word) {
  const next = settled(draft, word);
  const isShown = (pin) => inStyle(draft)(pin) || pin.kind === "say";
  return { ...next, pins: next.pins.filter((pin) => pin.word !== word || !isShown(pin)) };
}

export function withNoPins(draft) {
  const choices = draft.style === "chant" ? [] : draft.choices;
  return { ...draft, choices, pins: draft.pins.filter((pin) => !inStyle(draft)(pin)) };
}

export function withRhythm(draft, { word, end, readings }, rank) {
  const choices = draft.choices.filter((choice) => choice.word !== word);
  return { ...draft, choices: rank ? [...choices, { word, end, rank, pins: readings[rank].pins }] : choices };
}
