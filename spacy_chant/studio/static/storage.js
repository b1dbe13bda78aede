// Keep work in the browser. Each tab reloads its own, and a new tab starts from the latest.

import { notify } from "./notice.js";

const named = (key) => `spacy-chant.1.${key}`;

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(named(key)) ?? localStorage.getItem(named(key)));
  } catch {
    return null;
  }
}

/** Keep the first of the values that there is room for. */
export function keep(key, ...values) {
  for (const value of values) {
    try {
      const json = JSON.stringify(value);
      sessionStorage.setItem(named(key), json);
      localStorage.setItem(named(key), json);
      return;
    } catch {
      // It is too large, or storage is turned off.
    }
  }
  notify("This browser cannot keep your work. Use Download, then My work, before you close the page.");
}
