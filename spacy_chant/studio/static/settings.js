// How a lesson's marks look and sound. Each setting is the control with the same id, and is no part of the draft.

import { byId } from "./dom.js";
import { language } from "./messages.js";

const DEFAULTS = {
  bpm: "96",
  voice: true,
  click: true,
  echo: false,
  chantMarks: "dots",
  readingMarks: "bubbles",
  chantTones: false,
  readingTones: true,
  pitch: false,
  ipa: false,
  links: false,
};
const LETTER_REGIONS = ["US", "CA", "MX", "PH", "CL", "CO"];
const LAYERED = ["plain", "projector", "worksheet"]; // on an exercise, a layer could give the answer away

const propertyOf = (control) => (control.type === "checkbox" ? "checked" : "value");
const controls = Object.keys(DEFAULTS).map(byId);

export const chosen = () => Object.fromEntries(controls.map((each) => [each.id, each[propertyOf(each)]]));

export function load(settings = {}) {
  for (const each of controls) each[propertyOf(each)] = settings[each.id] ?? DEFAULTS[each.id];
}

load();

export function onChange(listener) {
  for (const each of controls) each.addEventListener("change", listener);
}

export function look(style, layout = "plain") {
  const paper = LETTER_REGIONS.includes(new Intl.Locale(navigator.language).region) ? "Letter" : "A4";
  const { pitch, ipa, links, [`${style}Marks`]: marks, [`${style}Tones`]: tones } = chosen();
  const layers = { tones, pitch: pitch && style === "reading", ipa, links };
  return { marks, layout, paper, language, ...(LAYERED.includes(layout) && layers) };
}

export function sound(style) {
  const { bpm, voice, click, echo } = chosen();
  return style === "chant" ? { bpm: Number(bpm), voice, click, echo } : { bpm: Number(bpm), echo };
}
