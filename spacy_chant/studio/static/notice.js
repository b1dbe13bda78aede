// Messages to the teacher, and to a screen reader.

import { byId } from "./dom.js";

const box = byId("notice");

export function announce(message) {
  byId("announcer").textContent = message;
}

export function notify(message) {
  box.hidden = !message;
  box.firstElementChild.textContent = message ?? "";
  if (message) announce(message);
}

/** A listener that shows why its work failed. */
export const reporting = (work) => async (event) => {
  try {
    await work(event);
  } catch (error) {
    notify(error.message);
  }
};

box.querySelector("button").addEventListener("click", () => notify(null));
