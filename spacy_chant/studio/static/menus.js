// A menu closes on a choice, on Escape, and when the pointer or the focus goes elsewhere.

import { byId } from "./dom.js";
import { message } from "./messages.js";
import { reporting } from "./notice.js";
import * as work from "./work.js";

/** For a menu that makes something of the text. `act` gets the data of the chosen button. */
export function onChoice(menu, act) {
  byId(menu).addEventListener(
    "click",
    reporting(async ({ target }) => {
      const button = target.closest("button");
      if (!button) return;
      if (!work.draft.text.trim()) throw new Error(message("no_text"));
      await act(button.dataset);
    }),
  );
}

const menus = [...document.querySelectorAll(".menu")];

for (const menu of menus) {
  const close = () => {
    menu.open = false;
    menu.querySelector("summary").focus();
  };
  menu.addEventListener("click", ({ target }) => target.closest("button") && close());
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const buttons = [...menu.querySelectorAll("button")];
    if (!step || !buttons.length) return;
    event.preventDefault();
    menu.open = true;
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  });
}

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    for (const menu of menus) menu.open &&= menu.contains(target);
  });
}
