// A menu closes on a choice, on Escape, and when the pointer or the focus goes elsewhere.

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
    if (!step) return;
    event.preventDefault();
    menu.open = true;
    const buttons = [...menu.querySelectorAll("button")];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  });
}

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    for (const menu of menus) menu.open &&= menu.contains(target);
  });
}
