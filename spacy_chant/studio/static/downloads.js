// The Download menu.

import * as api from "./api.js";
import { offer } from "./dom.js";
import * as lesson from "./lesson.js";
import { onChoice } from "./menus.js";
import { message } from "./messages.js";
import { notify } from "./notice.js";
import { look, sound } from "./settings.js";
import * as work from "./work.js";

const SOUNDING = ["wav", "mp3", "take-home"];

onChoice("download-menu", async ({ format, layout }) => {
  const { draft } = work;
  const name = lesson.title() + (layout ? `-${layout}` : "");
  const exported = (heard) => api.exported(draft, format, look(draft.style, layout), heard);
  const { body, suffix } = await (SOUNDING.includes(format) ? withSound(exported, draft.style) : exported());
  offer(body, name + suffix);
});

/** As with Play, a chant with no voice has its clicks. */
async function withSound(exported, style) {
  notify(message("play.waiting"));
  try {
    const file = await exported(sound(style));
    notify(null);
    return file;
  } catch (error) {
    if (!sound(style).voice) throw error;
    const file = await exported({ ...sound(style), voice: false, click: true });
    notify(message("refusal.clicks_only"));
    return file;
  }
}
