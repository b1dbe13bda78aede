// How the marks look and sound. Each setting is the control with the same id, and is no part of the draft.

import { byId } from "./dom.js";
import { keep, recall } from "./storage.js";

const DEFAULTS = {
  bpm: "96",
  voice: true,
  click: true,
  echo: false,
  chantMarks: "dots",
  readingMarks: "bubbles",
};
const settings = { ...DEFAULTS, ...recall("settings") };
const LETTER_REGIONS = ["US", "CA", "MX", "PH", "CL", "CO"];

for (const name of Object.keys(DEFAULTS)) {
  const control = byId(name);
  const property = control.type === "checkbox" ? "checked" : "value";
  control[property] = settings[name];
  control.addEventListener("input", () => {
    settings[name] = control[property];
    keep("settings", settings);
  });
}

export function look(style, layout = "plain") {
  const paper = LETTER_REGIONS.includes(new Intl.Locale(navigator.language).region) ? "Letter" : "A4";
  return { marks: settings[`${style}Marks`], layout, paper };
}

export function sound(style) {
  const { bpm, voice, click, echo } = settings;
  return style === "chant" ? { bpm: Number(bpm), voice, click, echo } : { bpm: Number(bpm) };
}
