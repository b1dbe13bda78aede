// My lessons: the list, and what can be done to each.

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import * as lesson from "./lesson.js";
import { language, message } from "./messages.js";
import { flush } from "./saving.js";

const [dialog, search, news] = ["lessons", "search", "lessons-news"].map(byId);
const DATE = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
const BATCH = 40; // rows: the others are made as the list is scrolled

let unshown = [];

const button = (action, name) =>
  element("button", { class: "quiet", "data-action": action, "data-name": name }, message(`list.${action}`));

function row({ name, opening, changed }, ...actions) {
  const about = [element("b", {}, name), element("small", {}, `${DATE.format(1000 * changed)} · ${opening}`)];
  const canOpen = !actions.includes("restore");
  const main = canOpen
    ? element("button", { "data-action": "open", "data-name": name }, ...about)
    : element("div", {}, ...about);
  const current = canOpen && name === lesson.name() ? { "aria-current": true } : {};
  return element("li", current, main, ...actions.map((action) => button(action, name)));
}

const nextRows = (count) => unshown.splice(0, count).map((each) => row(each, "rename", "copy", "delete"));

async function fill() {
  const asked = search.value;
  const { folder, lessons, deleted } = await api.lessons(asked);
  if (asked !== search.value) return;
  unshown = lessons;
  byId("kept").replaceChildren(...nextRows(Math.max(BATCH, byId("kept").children.length)));
  byId("deleted").replaceChildren(...deleted.map((each) => row(each, "restore")));
  byId("deleted").parentElement.hidden = !deleted.length;
  byId("no-lessons").hidden = lessons.length > 0;
  byId("folder").textContent = message("list.folder", { folder });
}

/** A listener that shows its outcome, or why it failed, above the list. */
const acting = (act) => async (event) => {
  try {
    news.replaceChildren(...((await act(event)) ?? []));
  } catch (error) {
    news.replaceChildren(error.message);
  }
};

const ACTIONS = {
  async open(name) {
    await lesson.open(name);
    dialog.close();
  },
  rename(name, item) {
    const input = element("input", { value: name, maxlength: 60, "aria-label": message("list.name") });
    const form = element("form", {}, input, element("button", { class: "primary" }, message("save")));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener(
      "submit",
      acting(() => lesson.rename(name, input.value).then(refill)),
    );
    item.replaceChildren(form, button("cancel", name));
    input.select();
  },
  cancel: refill,
  copy: (name) => api.lesson("copy", { name }).then(refill),
  restore: (name) => api.lesson("restore", { name }).then(refill),
  async delete(name) {
    const inBin = await lesson.remove(name);
    await refill();
    return [message("list.deleted_one", { name }), button("restore", inBin)];
  },
};

/** The button that had the focus is gone. A search box would bring up a tablet's keyboard. */
async function refill() {
  await fill();
  byId("kept").focus({ preventScroll: true });
}

dialog.addEventListener("click", (event) => {
  const { action, name } = event.target.closest("[data-action]")?.dataset ?? {};
  if (action) acting(() => ACTIONS[action](name, event.target.closest("li")))();
});
byId("rows").addEventListener("scroll", ({ target }) => {
  if (target.scrollHeight - target.scrollTop < 2 * target.clientHeight) byId("kept").append(...nextRows(BATCH));
});
search.addEventListener("input", acting(fill));
byId("lessons-close").addEventListener("click", () => dialog.close());
byId("my-lessons").addEventListener(
  "click",
  acting(async () => {
    search.value = "";
    byId("kept").replaceChildren();
    dialog.showModal();
    await flush();
    await fill();
  }),
);
