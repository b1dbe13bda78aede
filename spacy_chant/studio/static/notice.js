// Messages to the teacher, and to a screen reader.

import { byId } from "./dom.js";

export function announce(words) {
  byId("announcer").textContent = words;
}

function showing(box) {
  box.querySelector("button").addEventListener("click", () => (box.hidden = true));
  return (words) => {
    box.hidden = !words;
    box.firstElementChild.textContent = words ?? "";
    if (words) announce(words);
  };
}

/** It goes at the next change. */
export const notify = showing(byId("notice"));

/** About saving. It stays while the teacher works on. */
export const warn = showing(byId("warning"));

/** A listener that shows why its work failed. */
export const reporting = (work) => async (event) => {
  try {
    await work(event);
  } catch (error) {
    notify(error.message);
  }
};
