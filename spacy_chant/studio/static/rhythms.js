// A chosen rhythm is kept as a pin on each of its syllables and gaps, so it follows its words as any pin does.

import * as api from "./api.js";
import { BAR, clapsToEven, spokenLines } from "./bars.js";
import { inStyle, isOwn, placeOf, without, withPins } from "./pins.js";

const stanzaAt = (view, word) => view.stanzas.find((each) => spokenLines(each)[0]?.words[0].start === word);
const within = (chant) => (pin) => chant.word <= pin.word && pin.word < chant.end;

/** The draft with a stanza's marks held as they are. */
function holding(draft, stanza) {
  const taken = new Set(draft.pins.filter((pin) => !pin.chosen).map(placeOf));
  const pins = spokenLines(stanza)
    .flatMap((line) => line.words)
    .flatMap(({ start: word, syllables, rests }) => [
      ...syllables.map(({ beat }, syllable) => ({ word, kind: "beat", value: Number(beat !== null), syllable })),
      { word, kind: "rests", value: rests },
    ]);
  const held = pins.filter((pin) => !taken.has(placeOf(pin))).map((pin) => ({ ...pin, chosen: true }));
  return withPins(draft, ...held);
}

/** The rank stands only until it is answered, as any edit may reorder the rhythms. */
export function withRhythm(draft, chant, rank) {
  const choices = draft.choices.filter((choice) => choice.word !== chant.word);
  const free = without(draft, (pin) => pin.chosen && within(chant)(pin));
  return { ...free, choices: rank ? [...choices, { word: chant.word, rank }] : choices };
}

/** The draft of an answer, with pins in place of its ranks. */
export function withChoicesHeld({ draft, view }) {
  const stanzas = draft.choices.map(({ word }) => stanzaAt(view, word)).filter(Boolean);
  return { ...stanzas.reduce(holding, draft), choices: [] };
}

/** Give a chant's lines one length where its pins allow, and fill what is left with claps. */
export async function evened({ draft, view }, chant) {
  let stanza = stanzaAt(view, chant.word);
  if (clapsToEven(stanza).slice(0, -1).some(Boolean)) {
    const mean = stanza.beats / spokenLines(stanza).length;
    const beats = mean < 2.5 ? BAR / 2 : BAR * Math.round(mean / BAR);
    draft = without(draft, (pin) => inStyle("chant")(pin) && !isOwn(pin) && within(chant)(pin));
    stanza = stanzaAt((await api.mark({ ...draft, beats: Math.min(beats, 4 * BAR) })).view, chant.word);
  }
  const claps = clapsToEven(stanza).flatMap((count, index) => {
    const last = spokenLines(stanza)[index].words.at(-1);
    return count ? [{ word: last.start, kind: "rests", value: last.rests + count }] : [];
  });
  return withPins(holding(draft, stanza), ...claps);
}
