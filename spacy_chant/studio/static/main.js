// Join the parts: a change to the draft asks for new marks, and each answer is drawn.

import { keepingPlace } from "./cursor.js";
import { byId } from "./dom.js";
import "./downloads.js";
import { followCaret, showText } from "./editor.js";
import "./history.js";
import * as lesson from "./lesson.js";
import "./list.js";
import * as marking from "./marking.js";
import { notify } from "./notice.js";
import { inStyle, isOwn, loosened, withNoPins, without } from "./pins.js";
import "./printing.js";
import { showReason } from "./reasons.js";
import { withChoicesHeld } from "./rhythms.js";
import { draw, sheet } from "./sheet.js";
import { startExample } from "./sources.js";
import { showTools } from "./tools.js";
import "./tutor.js";
import * as work from "./work.js";

function showDraft(isEdit) {
  const { text, style, pace, beats } = work.draft;
  showText(text);
  showTools(style);
  document.body.dataset.style = style;
  byId("style").querySelector(`[value="${style}"]`).checked = true;
  byId("pace").value = pace ?? "";
  byId("beats").value = beats ?? "";
  if (!isEdit) byId("paper").scrollTop = 0;
  notify(null);
  redraw();
}

function redraw() {
  sheet.setAttribute("aria-busy", true);
  marking.refresh();
}

marking.onAnswer((answer, earlier) => {
  const isCurrent = answer.draft === work.draft;
  sheet.classList.toggle("stale", !answer.words);
  if (answer.error || earlier?.error) notify(answer.error);
  if (answer.words) keepingPlace(() => draw(answer));
  showReason();
  if (answer.draft.text !== earlier?.draft.text) followCaret();
  sheet.setAttribute("aria-busy", !isCurrent);
  if (isCurrent && !answer.error && answer.draft.style === "chant" && answer.draft.choices.length)
    work.amend(withChoicesHeld(answer));
});

const onChoosing = (id, next) => byId(id).addEventListener("change", ({ target }) => work.change(next(target.value)));

onChoosing("style", (style) => ({ ...work.draft, style }));
onChoosing("pace", (pace) => ({ ...loosened(work.draft, () => true), pace: pace || null }));
// A whole rhythm that is held would leave the number nothing to change.
onChoosing("beats", (beats) => ({
  ...without(work.draft, (pin) => inStyle("chant")(pin) && !isOwn(pin)),
  beats: Number(beats) || null,
}));
byId("look").addEventListener("change", redraw);
byId("clear").addEventListener("click", () => work.change(withNoPins(work.draft)));
byId("strays").lastElementChild.addEventListener("click", () => {
  const say = work.draft.say.filter((spelling) => !marking.drawn.unused_say.includes(spelling));
  work.change({ ...work.draft, say });
});

function setBig(isBig) {
  document.body.classList.toggle("big", isBig);
  byId("paper").scrollTop = 0;
  notify(null);
  byId(isBig ? "play" : "big").focus();
  redraw();
}
byId("big").addEventListener("click", () => setBig(true));
byId("small").addEventListener("click", () => setBig(false));
addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector(".big") && setBig(false));

work.onChange(showDraft);
if (!(await lesson.resume())) startExample();
document.body.inert = false; // what was typed before now would have been replaced
